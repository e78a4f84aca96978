// Gamepads, which a browser tells of only when it is asked. All pads count as one.

import { giveButton } from "./input.js";

const POLL_MS = 4;
/** In the order of the standard layout. */
const BUTTONS = `south east west north left-bumper right-bumper left-trigger right-trigger
  select start left-stick right-stick up down left right`.split(/\s+/);
/** Each direction of the left stick, with its axis and its sign. */
const TILTS = /** @type {const} */ ([
  ["left", 0, -1],
  ["right", 0, 1],
  ["up", 1, -1],
  ["down", 1, 1],
]);
const [PRESSING_TILT, RELEASING_TILT] = [0.6, 0.4];

/** @type {Set<string>} */
let held = new Set();

function poll() {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  const down = new Set(
    pads.flatMap(({ buttons, axes }) => [
      ...BUTTONS.filter((_, index) => buttons[index]?.pressed),
      ...TILTS.filter(
        ([name, axis, sign]) => axes[axis] * sign > (held.has(name) ? RELEASING_TILT : PRESSING_TILT),
      ).map(([name]) => name),
    ]),
  );
  const now = performance.now();
  const stamp = Math.min(now, Math.max(now - 4 * POLL_MS, ...pads.map((pad) => pad.timestamp)));
  for (const name of BUTTONS.filter((name) => down.has(name) !== held.has(name)))
    giveButton(`pad-${name}`, down.has(name), stamp);
  held = down;
}

export function watchPads() {
  addEventListener("gamepadconnected", () => setInterval(poll, POLL_MS), { once: true });
}
