// What only the browser can do with text: take it from a keyboard on the screen, copy it, and draw any script.

import { element } from "./elements.js";
import { give, giveButton } from "./input.js";

const field = element("field", HTMLInputElement);
/** These leave the field, and go to the game. @type {Record<string, string>} */
const LEAVING = { Enter: "enter", Escape: "escape", ArrowUp: "up", ArrowDown: "down", Tab: "tab" };
const sheet = document.createElement("canvas");
// Most titles in Han characters are Japanese.
sheet.lang = "ja";
const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));

field.oninput = () => give({ line: field.value });
field.onblur = () => (field.hidden = true);
field.addEventListener("keydown", (event) => {
  const name = LEAVING[event.key];
  if (!name || event.isComposing) return;
  event.preventDefault();
  canvas.focus();
  // On a phone that key only puts the keyboard away.
  if (!field.className) [true, false].forEach((isDown) => giveButton(name, isDown, event.timeStamp));
});

/** It works over plain HTTP too, where `navigator.clipboard` is missing. @param {string} text */
export function copy(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
}

export const textCalls = {
  /** The area is in shares of the canvas. @type {(text: string, area: number[], isByTouch: boolean) => void} */
  edit(text, [x, y, width, height], isByTouch) {
    const place = `left: ${100 * x}%; top: ${100 * (y + 0.15 * height)}%; width: ${100 * width}%; height: ${70 * height}%`;
    field.style.cssText = isByTouch ? "" : `${place}; font-size: ${40 * height}vh`;
    Object.assign(field, { value: text, hidden: false, className: isByTouch ? "by-touch" : "" });
    field.focus();
  },
  /** A square of RGBA. @type {(character: string, size: number, weight: number, outline: number, side: number, baseline: number) => Uint8Array} */
  draw(character, size, weight, outline, side, baseline) {
    sheet.width = sheet.height = side;
    const font = `${Math.min(weight, 700)} ${size}px sans-serif`;
    Object.assign(pen, {
      font,
      textAlign: "center",
      fillStyle: "#fff",
      strokeStyle: "#fff",
      lineJoin: "round",
      lineWidth: 2 * outline,
    });
    pen.fillText(character, side / 2, baseline, size);
    if (outline) pen.strokeText(character, side / 2, baseline, size);
    return new Uint8Array(pen.getImageData(0, 0, side, side).data.buffer);
  },
};
