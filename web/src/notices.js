// What the page says itself. All of it is set as text, since names come from maps.

import { element } from "./elements.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} key */
export function dismiss(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

/**
 * It takes the place of an earlier one with the same key.
 * @param {string} key
 * @param {string} text
 * @param {HTMLElement[]} controls
 */
function show(key, text, controls) {
  dismiss(key);
  const notice = document.createElement("div");
  notice.append(Object.assign(document.createElement("span"), { textContent: text }), ...controls);
  element("notices", HTMLElement).append(notice);
  shown.set(key, notice);
  return notice;
}

/**
 * @param {string} key
 * @param {string} text
 * @param {{ label: string, act: () => void }} [offer]
 */
export function showProblem(key, text, offer) {
  /** @type {(textContent: string, act: () => void, className?: string) => HTMLElement} */
  const button = (textContent, act, className = "") =>
    Object.assign(document.createElement("button"), { textContent, className, onclick: () => (act(), canvas.focus()) });
  const offered = offer ? [button(offer.label, offer.act, "main")] : [];
  show(key, text, [...offered, button("Close", () => dismiss(key))]).className = "problem";
}

/**
 * @param {string} key
 * @param {string} text
 */
export function showProgress(key, text) {
  const bar = document.createElement("progress");
  show(key, text, [bar]);
  return bar;
}

/**
 * Covers the game, which cannot go on.
 * @param {string} cause
 * @param {string} fix
 */
export function showFailure(cause, fix) {
  element("status", HTMLElement).textContent = cause;
  element("advice", HTMLElement).textContent = fix;
  element("progress", HTMLElement).hidden = element("start", HTMLElement).hidden = true;
  element("gate", HTMLElement).hidden = false;
  Object.assign(element("again", HTMLButtonElement), { hidden: false, onclick: () => location.reload() });
}
