// Measures the published page: its size, the stamps of keys, the clock against what is heard, and gaps in a long song.
// It takes PulseAudio with a sink named `null` as the default one, which `scripts/test-web --bench` starts.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { DESKTOP, Game, launch } from "../tests/support/browser.js";
import { Desktop, PAGE, host } from "../tests/support/desktop.js";

const RATE = 48_000;
const SECONDS = Number(process.argv[2] ?? 180);
const TONE_HZ = 441;
const TONE_LEVEL = 0.3;
/** As in src/session/clock: a note sounds this much later in the audio than its time in the map. */
const MAP_CONVENTION_MS = 20;

const now = () => performance.timeOrigin + performance.now();

/** A steady tone on the left, and on the right a click in the middle of each second. @type {(secs: number) => [number, number]} */
function sound(secs) {
  const fromClick = (secs % 1) - 0.5;
  return [
    TONE_LEVEL * Math.sin(2 * Math.PI * TONE_HZ * secs),
    0.6 * Math.cos(4000 * Math.PI * fromClick) * Math.exp(-((fromClick / 0.0007) ** 2)),
  ];
}

function record() {
  const parec = spawn("parec", [
    "-d",
    "null.monitor",
    "--format=float32le",
    "--channels=2",
    "--latency-msec=2",
    `--rate=${RATE}`,
  ]);
  /** @type {Buffer[]} */
  const chunks = [];
  /** For each read, its first frame and when it came. @type {[number, number][]} */
  const arrivals = [];
  let bytes = 0;
  parec.stdout.on("data", (chunk) => (arrivals.push([bytes / 8, now()]), chunks.push(chunk), (bytes += chunk.length)));
  return () => {
    parec.kill();
    const samples = new Float32Array(new Uint8Array(Buffer.concat(chunks).subarray(0, bytes - (bytes % 8))).buffer);
    /** A read can only be later than its sound, so the promptest one nearby dates a frame. @param {number} frame */
    const heardAt = (frame) =>
      Math.min(
        ...arrivals
          .filter(([first]) => Math.abs(first - frame) < RATE / 2)
          .map(([first, at]) => at + ((frame - first) * 1000) / RATE),
      );
    return {
      left: samples.filter((_, index) => index % 2 === 0),
      right: samples.filter((_, index) => index % 2 === 1),
      heardAt,
    };
  };
}

/** The frame of each one's peak. @param {Float32Array} samples */
function findClicks(samples) {
  const clicks = [];
  for (let frame = 0; frame < samples.length; frame++) {
    if (samples[frame] < 0.1) continue;
    const near = samples.subarray(frame, frame + 200);
    clicks.push(frame + near.indexOf(Math.max(...near)));
    frame += RATE / 2;
  }
  return clicks;
}

/** A steady tone follows from its last two samples, so one that is lost or repeated shows. @param {Float32Array} tone */
function countBreaks(tone) {
  const factor = 2 * Math.cos((2 * Math.PI * TONE_HZ) / RATE);
  let breaks = 0;
  for (let frame = 2; frame < tone.length; frame++) {
    if (Math.abs(tone[frame] - factor * tone[frame - 1] + tone[frame - 2]) < 0.004) continue;
    breaks++;
    frame += RATE / 10;
  }
  return breaks;
}

/** @param {number[]} errors in milliseconds */
function spread(errors) {
  const sizes = errors.map(Math.abs).sort((a, b) => a - b);
  const at = (/** @type {number} */ share) => sizes[Math.ceil(share * sizes.length) - 1].toFixed(2);
  return `median ${at(0.5)} ms, p99 ${at(0.99)} ms, worst ${at(1)} ms, of ${sizes.length}`;
}

/** @type {(() => unknown)[]} */
const ends = [];
const owner = { after: (/** @type {() => unknown} */ end) => void ends.push(end) };
const browser = await launch({ ignoreDefaultArgs: ["--mute-audio"] });
try {
  const [site, desktop] = [await host(owner), new Desktop(owner)];
  const game = new Game(await browser.newPage(DESKTOP));
  const opened = now();
  await game.page.goto(site.url);
  await game.page.waitForSelector("#start:not([hidden])");
  const files = [...new Set(site.requests)].map((request) => readFileSync(join(PAGE, request.slice(4))));
  const megabytes = (/** @type {(file: Buffer) => Buffer} */ pack) =>
    (files.reduce((sum, file) => sum + pack(file).length, 0) / 1e6).toFixed(2);
  await game.start();
  await game.at("Welcome");
  console.log(
    `before the first menu: ${megabytes(gzipSync)} MB compressed, ${megabytes((file) => file)} MB from a host that compresses nothing, ${((now() - opened) / 1000).toFixed(1)} s`,
  );

  await game.press("Escape", "Song select");
  const settings = '[play]\nmodifiers = ["no-fail"]\n[audio]\nmaster = 100\nmusic = 100\nhits = 0\nmenus = 0\n';
  desktop.write("home/settings.toml", settings);
  desktop.run("export", "-o", "settings.zip");
  await game.press("F8 Tab Tab Tab ArrowDown ArrowLeft ArrowLeft ArrowLeft ArrowLeft ArrowLeft Escape", "Song select");
  await game.drop(desktop.path("settings.zip"));
  await game.drop(desktop.makeSet("Clicks", { seconds: SECONDS + 2, beatMs: 500, sound }));
  await game.at("Song select: Clicks");
  const stamps = await game.page.evaluateHandle(() => {
    /** @type {number[][]} */
    const found = [];
    addEventListener(
      "keydown",
      ({ timeStamp }) => found.push([timeStamp, performance.now()].map((ms) => ms + performance.timeOrigin)),
      true,
    );
    return found;
  });
  await game.press("Enter", "Playing");
  const finish = record();
  await sleep(2500);

  const session = await game.page.context().newCDPSession(game.page);
  const pressed = [];
  for (let [end, count] = [now() + 1000 * (SECONDS - 3), 1]; now() < end; count++) {
    pressed.push(now());
    // A real key is dated by the system, and this one by its sender.
    for (const type of /** @type {const} */ (["keyDown", "keyUp"])) {
      await session.send("Input.dispatchKeyEvent", {
        type,
        code: "KeyJ",
        key: "j",
        timestamp: pressed[count - 1] / 1000,
      });
    }
    // Now and then a frame takes a second.
    if (count % 200 === 0)
      await game.page.evaluate(() => {
        for (const end = Date.now() + 1000; Date.now() < end;);
      });
    await sleep(60 + ((count * 37) % 90));
  }
  await game.at("Results");
  const { left, right, heardAt } = finish();
  if (!/^frame_cap = 30$/m.test((await game.stored("/settings.toml"))[0]))
    throw new Error("the frames were not held to 30");

  const clicks = findClicks(right);
  const heard = clicks.map(heardAt);
  /** @type {{ inputs: [number, string, string][] }} */
  const replay = JSON.parse((await game.stored("/replays/"))[0]);
  const judged = replay.inputs.filter(([, , state]) => state === "press").map(([ms]) => ms);
  if (judged.length !== pressed.length)
    throw new Error(`${pressed.length} keys were sent, and ${judged.length} judged`);
  const errors = pressed.map((at, index) => {
    const click = heard.findLastIndex((heardAt) => heardAt <= at);
    return judged[index] - (1000 * click + 500 - MAP_CONVENTION_MS + at - heard[click]);
  });
  // What the keys of the same two seconds share is the clock's error, and the rest is the stamp's.
  const shared = errors
    .map((_, index) => errors.slice(Math.max(0, index - 8), index + 9).sort((a, b) => a - b))
    .map((near) => near[near.length >> 1]);
  const delays = (await stamps.jsonValue()).slice(1).map(([stamp, handled]) => handled - stamp);
  console.log(`stamps at 30 fps: ${spread(errors.map((error, index) => error - shared[index]))}`);
  console.log(`  by the handler's own time they would be off by: ${spread(delays)}`);
  console.log(
    `clock against what is heard: ${spread(shared)}; mean ${(shared.reduce((a, b) => a + b) / shared.length).toFixed(2)} ms`,
  );
  const song = left.subarray(clicks[0], clicks[SECONDS]);
  console.log(`gaps in ${(song.length / RATE).toFixed(3)} s of song: ${countBreaks(song)}`);
} finally {
  await browser.close();
  ends.forEach((end) => end());
}
