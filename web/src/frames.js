// The canvas, and when the program runs: for each frame, after each event, and in between for its background work.

import { reasonOf } from "./elements.js";
import { showFailure } from "./notices.js";
import { silence } from "./sound.js";

const WORK_EVERY_MS = 10;
const HIDDEN_FRAME_MS = 250;
/** A phone has more pixels than it can fill, or anyone can see. */
const MOST_PIXEL_RATIO = 2;

/** @type {"loading" | "idle" | "busy" | "dead"} */
let state = "loading";
let [period, due] = [0, 0];

/**
 * @param {string} cause
 * @param {string} fix
 */
export function die(cause, fix) {
  if (state === "dead") return;
  state = "dead";
  silence();
  showFailure(cause, fix);
}

/** @param {string} details */
function crash(details) {
  die("The game has crashed. Your songs and scores are kept.", `If it happens again, please report this: ${details}`);
}

/** An event that the program itself causes waits for its next turn. @param {(program: Program) => void} call */
export function run(call) {
  if (state !== "idle") return;
  state = "busy";
  try {
    call(wasm_exports);
    if (state === "busy") state = "idle";
  } catch (error) {
    console.error(error);
    crash(reasonOf(error));
  }
}

export const catchUp = () => run((program) => program.beatlane_catch_up());

/** Gives whether the size has changed. */
function fit() {
  const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(1, Math.round(side * ratio)),
  );
  const isNew = width !== canvas.width || height !== canvas.height;
  if (isNew) Object.assign(canvas, { width, height });
  return isNew;
}

export function drawFrame() {
  run((program) => {
    if (fit()) program.resize(canvas.width, canvas.height);
    program.frame();
    program.beatlane_catch_up();
  });
}

/** @param {number} now */
function animate(now) {
  requestAnimationFrame(animate);
  // A frame comes a little early as often as late.
  if (now < due - 2) return;
  due = Math.max(due + period, now);
  drawFrame();
}

export function hasWebGl() {
  return canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false }) !== null;
}

/** In place of those of gl.js, which would take the events too, and drop their stamps. */
export const windowImports = { setup_canvas_size: fit, dpi_scale: () => 1, run_animation_loop() {} };

export function start() {
  state = "idle";
  canvas.addEventListener("webglcontextlost", () =>
    die(
      "The browser has taken the graphics away.",
      "Close other tabs, and load the page again. Your songs and scores are kept.",
    ),
  );
  run((program) => program.main());
  drawFrame();
  requestAnimationFrame(animate);
  setInterval(() => run((program) => program.beatlane_work()), WORK_EVERY_MS);
  // A hidden page is given no frames, and a race goes on.
  setInterval(() => document.hidden && drawFrame(), HIDDEN_FRAME_MS);
}

/** @param {boolean} isFull */
export function fill(isFull) {
  const change = isFull
    ? document.documentElement.requestFullscreen?.()
    : document.fullscreenElement && document.exitFullscreen();
  change?.catch(console.warn);
}

export const windowCalls = {
  crash,
  fill,
  /** @param {number | null} perSecond */
  cap: (perSecond) => void (period = perSecond ? 1000 / perSecond : 0),
  /** @param {string} title */
  title: (title) => void (document.title = title),
};
