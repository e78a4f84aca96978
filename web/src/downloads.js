// The program, and after the first menu the rest: what every play needs, and each bundled song when it is chosen.

import { reasonOf } from "./elements.js";
import { add } from "./files.js";
import { dismiss, showProblem, showProgress } from "./notices.js";

const STALL_MS = 30_000;

/**
 * @param {string} url
 * @param {HTMLProgressElement} [bar]
 */
export async function fetchWhole(url, bar) {
  const stop = new AbortController();
  const wait = () => setTimeout(() => stop.abort(new Error("nothing has come for half a minute")), STALL_MS);
  let timer = wait();
  try {
    const { ok, status, headers, body } = await fetch(url, { signal: stop.signal });
    if (!ok || !body) throw new Error(`the server says ${status}`);
    const [reader, total, parts] = [
      body.getReader(),
      Number(headers.get("content-length")),
      /** @type {BlobPart[]} */ ([]),
    ];
    for (let size = 0, part; (part = (await reader.read()).value); parts.push(part)) {
      clearTimeout(timer);
      timer = wait();
      if (total && bar) bar.value = (size += part.length) / total;
    }
    return { headers, blob: new Blob(parts) };
  } finally {
    clearTimeout(timer);
  }
}

/** By "common", or as the game names a bundled set. A failure is told once, and then it is tried anew. @type {Map<string, "underway" | "done" | "failed">} */
const parts = new Map();

/** @param {string} part */
async function fetchPart(part) {
  const isSong = part !== "common";
  parts.set(part, "underway");
  try {
    const names = isSong
      ? [`${part.replace("bundled:", "beatmaps/")}/song.ogg`]
      : (await (await fetchWhole("common.txt")).blob.text()).trim().split("\n");
    const bar = isSong ? showProgress(part, "Downloading the song") : undefined;
    const fetchOne = async (/** @type {string} */ name) =>
      add(`/downloads/${name}`, new Uint8Array(await (await fetchWhole(name, bar)).blob.arrayBuffer()));
    await Promise.all(names.map(fetchOne));
    parts.set(part, "done");
    dismiss(isSong ? "song" : "sounds");
  } catch (error) {
    parts.set(part, "failed");
    const text = `The ${isSong ? "song" : "game's sounds"} could not be downloaded (${reasonOf(error)}). Check your network, and choose the song again.`;
    showProblem(isSong ? "song" : "sounds", text);
  }
  dismiss(part);
}

export const downloadCalls = {
  /** Gives whether the wait is over. The player's own sets need none. @param {string} part */
  fetch(part) {
    if (part !== "common" && !part.startsWith("bundled:")) return true;
    if (!parts.has(part)) fetchPart(part);
    return parts.get(part) === "done" || (parts.get(part) === "failed" && parts.delete(part));
  },
  /** @param {string} part */
  has: (part) => parts.get(part) === "done",
};
