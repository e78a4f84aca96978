// The game in headless Chromium, worked by real keys and fingers.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** Generous, because it only bounds how long a broken test hangs. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);
export const DESKTOP = { viewport: { width: 640, height: 360 } };
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };
/** Loopback by a name that makes a page as insecure as one on a LAN. No other name is looked up. */
export const PLAIN_HOST = "lan.test";

/** @param {{ args?: string[], ignoreDefaultArgs?: string[] }} [options] */
export function launch({ args = [], ignoreDefaultArgs } = {}) {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  const names = `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return chromium.launch({
    executablePath,
    ignoreDefaultArgs,
    args: ["--enable-unsafe-swiftshader", "--no-proxy-server", names, ...args],
  });
}

/**
 * @template T
 * @param {() => string} what
 * @param {() => T | Promise<T>} probe
 */
export async function until(what, probe) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(30)) {
    const value = await probe();
    if (value) return value;
  }
  assert.fail(`gave up waiting for ${what()}`);
}

export class Game {
  /** What it would print on a desktop. @type {string[]} */
  notes = [];
  /** @type {string[]} */
  faults = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (line) => (line.type() === "error" ? this.faults : this.notes).push(line.text()));
    page.on("pageerror", (error) => this.faults.push(String(error)));
  }

  /**
   * @param {import("playwright-core").BrowserContext} context
   * @param {string} url
   */
  static async open(context, url) {
    const game = new Game(await context.newPage());
    await game.page.goto(url);
    await game.start();
    return game;
  }

  async reload() {
    await this.page.reload();
    await this.start();
  }

  async start() {
    const button = await this.page.waitForSelector("#gate button:not([hidden])");
    assert.equal(await button.textContent(), "Play", (await this.page.textContent("#status")) ?? "");
    await button.click();
  }

  /** Waits for a screen, and gives its title. @param {string} words */
  async at(words) {
    let title = "";
    const what = () => `a title with "${words}"; it is "${title}" ${this.faults.join("\n")}`;
    await until(what, async () => (title = await this.page.title()).includes(words));
    return title;
  }

  /** @param {string} words */
  noted(words) {
    return until(
      () => `a note with "${words}" among ${this.notes}`,
      () => this.notes.find((note) => note.includes(words)),
    );
  }

  /** So many have been drawn. */
  frames(count = 2) {
    return this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /**
   * @param {string} keys with spaces between them
   * @param {string} [screen] what they lead to
   */
  async press(keys, screen = "") {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key).then(() => this.frames(1));
    return this.at(screen);
  }

  /** The results are deaf at first, to those who are still drumming. */
  async leaveResults() {
    await this.at("Results");
    await until(
      () => "song select",
      async () => (await this.press("Enter"), await this.frames(4), await this.page.title()).includes("Song select"),
    );
  }

  /** A place on the 1280 by 720 that every window shows. @type {(x: number, y: number) => { x: number, y: number }} */
  place(x, y) {
    const { width, height } = this.page.viewportSize() ?? DESKTOP.viewport;
    return { x: width / 2 + ((x - 640) * height) / 720, y: (y * height) / 720 };
  }

  /** @type {(x: number, y: number, screen?: string) => Promise<string>} */
  async tap(x, y, screen = "") {
    const place = this.place(x, y);
    await this.page.touchscreen.tap(place.x, place.y);
    await this.frames();
    return this.at(screen);
  }

  /** Gives a way to say where all fingers are, by their numbers. */
  async fingers() {
    const session = await this.page.context().newCDPSession(this.page);
    /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...places: [id: number, x: number, y: number][]) => Promise<unknown>} */
    return (type, ...places) =>
      session.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: places.map(([id, x, y]) => ({ id, ...this.place(x, y) })),
      });
  }

  /**
   * @param {string | string[]} files
   * @param {() => Promise<unknown>} ask
   */
  async pick(files, ask) {
    const [dialog] = await Promise.all([this.page.waitForEvent("filechooser"), ask()]);
    await dialog.setFiles(files);
  }

  /** As from the system's file manager. @param {string[]} files */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x: 99,
        y: 99,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  /**
   * Gives the path of the file.
   * @param {import("./desktop.js").Desktop} desktop
   * @param {() => Promise<unknown>} ask
   */
  async download(desktop, ask) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    await download.saveAs(desktop.path(download.suggestedFilename()));
    return desktop.path(download.suggestedFilename());
  }

  /** The texts of the files in the browser's storage whose paths hold `part`. @param {string} part */
  stored(part) {
    return this.page.evaluate(async (part) => {
      /** @type {typeof import("../../src/storage.js")} */
      const storage = await import(new URL("storage.js", location.href).href);
      const records = [...(await storage.readAll())].filter(([path]) => path.includes(part));
      return Promise.all(records.map(([, { bytes }]) => new Blob([bytes]).text()));
    }, part);
  }
}
