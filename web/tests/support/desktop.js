// The desktop's program, maps to give it, and a plain host for the page. All traffic stays on loopback.

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
const TARGET = resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target");
export const PAGE = resolve(process.env.BEATLANE_PAGE ?? join(TARGET, "web-quick"));
const PROGRAM = join(TARGET, "debug/beatlane");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @typedef {{ after(end: () => unknown): void }} Owner what ends a thing: a test, or the benchmark */

/** A folder, with a data folder in it. */
export class Desktop {
  /** @param {Owner} owner */
  constructor(owner) {
    this.owner = owner;
    this.folder = mkdtempSync(join(tmpdir(), "beatlane-web-"));
    this.options = { cwd: this.folder, env: { ...process.env, BEATLANE_HOME: this.path("home"), BEATLANE_WEB: PAGE } };
    owner.after(() => rmSync(this.folder, { recursive: true, force: true }));
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /** @type {(name: string, contents: string | Uint8Array) => string} */
  write(name, contents) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  /** It must succeed. @param {string[]} words */
  run(...words) {
    return execFileSync(PROGRAM, words, { ...this.options, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
  }

  /** Gives nothing where it fails. @type {(...words: string[]) => Promise<string | null>} */
  attempt(...words) {
    return new Promise((resolve) =>
      execFile(PROGRAM, words, { ...this.options, maxBuffer: 1 << 28 }, (error, output) =>
        resolve(error ? null : output),
      ),
    );
  }

  /** Gives its lines of output, one at each call. @param {string[]} words */
  start(...words) {
    const child = spawn(PROGRAM, words, { ...this.options, stdio: ["ignore", "pipe", "ignore"], timeout: 300_000 });
    this.owner.after(() => child.kill());
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    return async () => (await lines.next()).value ?? assert.fail(`\`${words.join(" ")}\` has ended`);
  }

  /**
   * A set with an object on every beat from the first second on. Gives its archive.
   * @param {string} title
   * @param {{ seconds?: number, beatMs?: number, sound?: (secs: number) => [number, number] }} [shape]
   */
  makeSet(title, { seconds = 4, beatMs = 250, sound = (secs) => [0.2 * Math.sin(1400 * secs), 0] } = {}) {
    const times = Array.from({ length: ((seconds - 1) * 1000) / beatMs }, (_, beat) => 1000 + beat * beatMs);
    const objects = times.map((time, beat) => `256,${beat % 2 ? 40 : 340},${time},1,${beat % 2 ? 8 : 0}`);
    const map = `osu file format v14
[General]\nAudioFilename: song.wav
[Metadata]\nTitle:${title}\nTitleUnicode:夜に駆ける星\nArtist:<b>Tester</b>\nCreator:Tester\nVersion:Short
[TimingPoints]\n0,500,4,1,0,100,1,0
[HitObjects]\n${objects.join("\n")}\n`;
    this.write(`${title}/short.osu`, map);
    this.write(`${title}/song.wav`, wav(seconds + 1, sound));
    this.run("pack", title, "-o", `${title}.osz`);
    return this.path(`${title}.osz`);
  }
}

/** @type {(seconds: number, sound: (secs: number) => [number, number]) => Buffer} */
function wav(seconds, sound) {
  const rate = 44_100;
  const file = Buffer.alloc(44 + 4 * rate * seconds);
  file.write("RIFF....WAVEfmt ");
  file.write("data", 36);
  const words = { 4: file.length - 8, 16: 16, 20: 0x20001, 24: rate, 28: 4 * rate, 32: 0x100004, 40: file.length - 44 };
  Object.entries(words).forEach(([at, word]) => file.writeUInt32LE(word, Number(at)));
  for (let frame = 0; frame < rate * seconds; frame++) {
    sound(frame / rate).forEach((level, ear) =>
      file.writeInt16LE(Math.round(32_767 * level), 44 + 4 * frame + 2 * ear),
    );
  }
  return file;
}

/** Serves the page from a folder of a site, with no header but the type. @param {Owner} owner */
export async function host(owner) {
  const site = { url: "", missing: /^$/, requests: /** @type {string[]} */ ([]) };
  const server = createServer(async ({ method, url = "" }, response) => {
    const name = new URL(url, site.url).pathname.replace("/game/", "") || "index.html";
    site.requests.push(`${method} ${name}`);
    const contents = site.missing.test(name) ? null : await readFile(join(PAGE, name)).catch(() => null);
    response.statusCode = contents ? 200 : 404;
    response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream").end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  owner.after(() => (server.close(), server.closeAllConnections()));
  site.url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/game/`;
  return site;
}
