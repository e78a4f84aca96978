// Loads the program, waits for the press that a browser wants before any sound, and starts it.

import { bridge } from "./bridge.js";
import { downloadCalls, fetchWhole } from "./downloads.js";
import { element, reasonOf } from "./elements.js";
import { fileCalls, openStorage } from "./files.js";
import { fill, hasWebGl, start, windowCalls, windowImports } from "./frames.js";
import { inputCalls, listen } from "./input.js";
import { intakeCalls, takeDrops } from "./intake.js";
import { showFailure } from "./notices.js";
import { watchPads } from "./pads.js";
import { socketCalls } from "./sockets.js";
import { soundCalls, wake } from "./sound.js";
import { copy, textCalls } from "./text.js";
import { toolCalls, tools } from "./tools.js";

const TOO_OLD = "Update it, or try another browser.";

/** @param {Headers} headers those that the program came with */
function importsFor(headers) {
  const here = location.origin + location.pathname.replace(/index\.html$/, "");
  const link = {
    room: new URLSearchParams(location.search).has("room") ? here + location.search : null,
    server: headers.has("beatlane-races") ? here : null,
  };
  const page = bridge({
    clock: {
      date: () => Date.now(),
      offset: (/** @type {number} */ at) => Math.round(-60 * new Date(1000 * at).getTimezoneOffset()) || 0,
    },
    console: { note: (/** @type {string} */ line) => console.log(line) },
    downloads: downloadCalls,
    files: fileCalls,
    input: inputCalls,
    intake: intakeCalls,
    random: { bytes: (/** @type {number} */ count) => [...crypto.getRandomValues(new Uint8Array(count))] },
    sockets: socketCalls,

    sound: soundCalls,
    text: textCalls,
    tool: toolCalls,
    window: { ...windowCalls, link: () => link },
  });
  /** @type {(address: number, length: number) => void} */
  const sapp_set_clipboard = (address, length) => copy(UTF8ToString(address, length));
  return { page, env: { ...importObject.env, ...windowImports, sapp_set_clipboard } };
}

/** The program is compressed as a file, since a host may not do that. Another may have unpacked it on the way. */
async function fetchProgram() {
  const { headers, blob } = await fetchWhole("beatlane.wasm.gz", element("progress", HTMLProgressElement));
  const isUnpacked = (await blob.slice(1, 4).text()) === "asm";
  const stream = isUnpacked ? blob.stream() : blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return { headers, bytes: await new Response(stream).arrayBuffer() };
}

async function waitForPress() {
  const button = element("start", HTMLButtonElement);
  element("status", HTMLElement).textContent = "Two lanes. Any osu! beatmap.";
  element("progress", HTMLElement).hidden = true;
  button.hidden = false;
  button.focus();
  await new Promise((resolve) => {
    button.onclick = () => {
      resolve(wake());
      // A phone's bars would take a quarter of the screen.
      if (inputCalls.isByTouch()) fill(true);
    };
  });
}

async function main() {
  if (!("WebAssembly" in window && "DecompressionStream" in window))
    return showFailure("This browser is too old.", TOO_OLD);
  if (!hasWebGl()) {
    return showFailure(
      "This browser gives the page no WebGL 2, so the game cannot be drawn.",
      "Turn on graphics acceleration in its settings, or try another browser.",
    );
  }
  const stored = openStorage();
  const program = await fetchProgram().catch((error) =>
    showFailure(`The game could not be downloaded (${reasonOf(error)}).`, "Check your network, and try again."),
  );
  if (!program) return;
  const { instance } = await WebAssembly.instantiate(program.bytes, importsFor(program.headers));
  wasm_exports = /** @type {WebAssembly.Exports & Program} */ (instance.exports);
  wasm_memory = wasm_exports.memory;
  await stored;
  await waitForPress();
  element("gate", HTMLElement).hidden = true;
  canvas.focus();
  start();
  listen();
  watchPads();
  takeDrops();
  downloadCalls.fetch("common");
  Object.assign(window, { beatlane: tools });
}

main().catch((error) => showFailure(`The game cannot start in this browser (${reasonOf(error)}).`, TOO_OLD));
