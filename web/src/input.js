// Keys, the mouse, fingers and the focus, for src/client/devices/web.rs. Each event is given at once, with its own stamp.

import { catchUp, drawFrame, run } from "./frames.js";
import { wake } from "./sound.js";

/** @type {unknown[]} */
const queue = [];
const upright = matchMedia("(orientation: portrait) and (pointer: coarse)");
let [hasFocus, wantsAnswer] = [true, false];

/** The keys whose names in the settings do not follow from their codes. @type {Record<string, string>} */
const NAMES = {
  Quote: "apostrophe",
  Backquote: "grave",
  IntlBackslash: "iso-backslash",
  ContextMenu: "menu",
  NumpadDecimal: "numpad-period",
  NumpadDivide: "numpad-slash",
  NumpadMultiply: "numpad-star",
  NumpadSubtract: "numpad-minus",
  NumpadAdd: "numpad-plus",
  MetaLeft: "left-control",
  MetaRight: "right-control",
};
const MOUSE = ["mouse-left", "mouse-middle", "mouse-right", "mouse-back", "mouse-forward"];
const PHASES = /** @type {const} */ ([
  ["pointerdown", "down"],
  ["pointermove", "move"],
  ["pointerup", "up"],
  ["pointercancel", "cancel"],
]);
/** Pixels, lines and pages in one notch of a wheel. */
const NOTCH = [100, 3, 1];

/** @param {string} code */
function nameOf(code) {
  const bare = code.replace(/^(Key|Digit|Arrow)/, "").replace(/^(.+)(Left|Right)$/, "$2$1");
  return NAMES[code] ?? bare.replace(/([a-z])([A-Z\d])/g, "$1-$2").toLowerCase();
}

/** @param {unknown[]} inputs */
export function give(...inputs) {
  queue.push(...inputs);
  catchUp();
}

/**
 * @param {string} name
 * @param {boolean} isDown
 * @param {number} stamp
 */
export function giveButton(name, isDown, stamp) {
  give({ button: [name, isDown, stamp] });
}

/**
 * @param {boolean} isFocused
 * @param {Event} event
 */
function setFocus(isFocused, { timeStamp }) {
  if (hasFocus === (hasFocus = isFocused && !document.hidden && !upright.matches)) return;
  give({ focus: [hasFocus, timeStamp] });
  // No frame may come by itself, and the song has to stop.
  if (!hasFocus) drawFrame();
}

/** A press shows that the page has the focus, and lets sound start. @param {Event} event */
function notePress(event) {
  setFocus(true, event);
  wake();
}

/** @param {MouseEvent} event */
function pixelsOf({ clientX, clientY }) {
  return [(clientX * canvas.width) / canvas.clientWidth, (clientY * canvas.height) / canvas.clientHeight];
}

function listenToKeys() {
  addEventListener("keydown", (event) => {
    const { code, key, ctrlKey, metaKey, altKey, timeStamp } = event;
    // Windows reports AltGr as Ctrl with Alt.
    const isChord = (ctrlKey && !altKey) || metaKey;
    const isTheBrowsers =
      code === "F11" || (isChord && !/^(Control|Meta|Shift|Arrow|Backspace|Delete|Home|End|Key[ACVX])/.test(code));
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLButtonElement || isTheBrowsers) return;
    if (!isChord || !/^Key[CVX]/.test(code)) event.preventDefault();
    notePress(event);
    // After its key, it would be typed into the screen that the key leads to.
    if (!isChord && [...key].length === 1) queue.push({ char: key });
    if (!event.repeat) giveButton(nameOf(code), true, timeStamp);
    // macOS sends no release for a key that is pressed with Command.
    if (metaKey && key !== "Meta") giveButton(nameOf(code), false, timeStamp);
  });
  addEventListener("keyup", ({ code, timeStamp }) => giveButton(nameOf(code), false, timeStamp));
  addEventListener("paste", ({ clipboardData }) =>
    run((program) => {
      const bytes = new TextEncoder().encode(clipboardData?.getData("text/plain"));
      const address = program.allocate_vec_u8(bytes.length);
      new Uint8Array(wasm_memory.buffer).set(bytes, address >>> 0);
      program.on_clipboard_paste(address, bytes.length);
    }),
  );
}

function listenToTheMouse() {
  addEventListener("mousemove", (event) => give({ point: pixelsOf(event) }));
  canvas.addEventListener("mousedown", (event) => {
    notePress(event);
    give({ point: pixelsOf(event) }, { button: [MOUSE[event.button] ?? "", true, event.timeStamp] });
  });
  addEventListener("mouseup", (event) => {
    // Those two would leave the page.
    if (event.button > 2) event.preventDefault();
    giveButton(MOUSE[event.button] ?? "", false, event.timeStamp);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  let turned = 0;
  /** @param {WheelEvent} event */
  const turn = (event) => {
    event.preventDefault();
    // A touchpad sends many small ones.
    const notches = Math.trunc((turned -= event.deltaY / NOTCH[event.deltaMode]));
    turned -= notches;
    if (notches) give({ wheel: notches });
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}

function listenToFingers() {
  for (const [type, phase] of PHASES) {
    canvas.addEventListener(type, (event) => {
      if (event.pointerType === "mouse") return;
      if (phase === "down") canvas.focus();
      if (phase === "down" || phase === "up") notePress(event);
      give({ touch: [event.pointerId | 0, phase, pixelsOf(event), event.timeStamp] });
      if (wantsAnswer) drawFrame();
      wantsAnswer = false;
    });
  }
  // Safari zooms and selects whatever the styles say, and all of them would send a mouse's events too.
  for (const type of ["touchstart", "touchend", "gesturestart"]) {
    canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
  }
}

export function listen() {
  listenToKeys();
  listenToTheMouse();
  listenToFingers();
  addEventListener("blur", (event) => setFocus(false, event));
  addEventListener("focus", (event) => setFocus(true, event));
  document.addEventListener("visibilitychange", (event) => setFocus(document.hasFocus(), event));
  upright.addEventListener("change", (event) => setFocus(document.hasFocus(), event));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || give("left_full_screen"));
}

export const inputCalls = {
  take: () => queue.splice(0),
  isByTouch: () => matchMedia("(pointer: coarse)").matches,
  /** Safari opens a keyboard or a dialog only within the tap's own event. */
  answerAtOnce: () => void (wantsAnswer = true),
};
