// The game in a browser, as its players use it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DESKTOP, Game, PHONE, PLAIN_HOST, launch, until } from "./support/browser.js";
import { Desktop, REPOSITORY, host } from "./support/desktop.js";

const browser = await launch();
after(() => browser.close());

/** @typedef {{ inputs: [number, string, string][], result: Record<string, number> }} Replay */

/**
 * A new profile of the browser, a host for the page, and a desktop.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").BrowserContextOptions} device
 */
async function setUp(t, device = DESKTOP) {
  const context = await browser.newContext(device);
  t.after(() => context.close());
  return { context, site: await host(t), desktop: new Desktop(t) };
}

/** @type {(context: import("playwright-core").BrowserContext, url: string) => Promise<Game>} */
async function atSongSelect(context, url) {
  const game = await Game.open(context, url);
  await game.at("Welcome");
  await game.press("Escape", "Song select");
  return game;
}

/** Strikes each lane in turn until the title changes. @param {Game} game @param {string} screen */
async function drum(game, screen) {
  await game.at(screen);
  for (let beat = 0; (await game.page.title()).includes(screen); beat++) {
    await game.page.keyboard.press(beat % 2 ? "f" : "j", { delay: 40 });
    await sleep(40);
  }
}

/** @type {(game: Game, count: number) => Promise<Replay[]>} */
async function replays(game, count) {
  await until(
    () => `${count} replays`,
    async () => (await game.stored("/replays/")).length === count,
  );
  return (await game.stored("/replays/")).map((text) => JSON.parse(text));
}

/** @param {Game} game @param {RegExp} words */
function notice(game, words) {
  return game.page.locator("#notices > div", { hasText: words }).waitFor();
}

test("a first run calibrates and plays a bundled song, which is downloaded when it is chosen", async (t) => {
  const { context, site } = await setUp(t);
  const game = await Game.open(context, site.url);
  await game.at("Welcome");
  await game.press("ArrowDown Enter", "Calibration");
  await game.press("ArrowRight ArrowRight", "2 ms");
  await game.press("Escape", "Welcome");
  await game.press("Escape", "Song select");
  assert.ok(!site.requests.some((request) => request.includes("tidepool/song")));

  site.missing = /tidepool.song/;
  await game.press("End", "Tidepool");
  await notice(game, /could not be downloaded \(the server says 404\)/);
  site.missing = /^$/;
  await game.press("Enter", "Playing - Tidepool");
  assert.equal(await game.page.locator("#notices > div").count(), 0);

  await game.page.evaluate(() => dispatchEvent(new Event("blur")));
  await game.at("Paused");
  await game.press("Enter", "Playing");
  await game.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await game.at("Paused");
  assert.deepEqual(
    game.notes.filter((note) => note.startsWith("warning")),
    [],
  );

  await game.reload();
  await game.at("Song select: Tidepool");
  assert.match((await game.stored("settings.toml"))[0], /^offset_ms = 2$/m);
});

test("maps are played by keys and by touch, both scores outlast a reload, and all of it goes to a desktop", async (t) => {
  const { context, site, desktop } = await setUp(t, PHONE);
  const game = await atSongSelect(context, site.url);
  await game.drop(desktop.makeSet("Keys"));
  await game.at("Song select: Keys");
  await game.press("F1 Enter Escape", "Song select");
  await game.press("Enter");
  await drum(game, "Playing");
  await game.at("Results");
  const [byKeys] = await replays(game, 1);
  assert.ok(byKeys.result.perfect + byKeys.result.great >= 4, JSON.stringify(byKeys.result));
  await game.leaveResults();

  await game.pick(desktop.makeSet("Fingers"), () => game.tap(1010, 91));
  await game.at("Song select: Fingers");
  const touch = await game.fingers();
  await touch("touchStart", [1, 900, 500]);
  for (const y of [470, 430]) await touch("touchMove", [1, 900, y]);
  await sleep(200);
  await touch("touchEnd");
  await game.at("Song select: First Steps");
  await game.tap(900, 43);
  await game.page.locator("#field:focus").waitFor();
  await game.page.keyboard.insertText("駆ける fin");
  await game.press("Enter", "Song select: Fingers");

  await game.tap(560, 310, "Playing");
  await game.tap(1026, 48, "Paused");
  await game.tap(640, 270, "Playing");
  // Two fingers hold the air while a third taps the ground.
  await touch("touchStart", [1, 100, 400], [2, 300, 400]);
  for (let tap = 0; tap < 20; tap++) {
    await touch("touchStart", [1, 100, 400], [2, 300, 400], [3, 1200, 400]);
    await sleep(40);
    await touch("touchEnd", [3, 1200, 400]);
    await sleep(40);
  }
  await touch("touchEnd");
  await game.at("Results");
  const [byTouch] = await replays(game, 2);
  const steps = byTouch.inputs.map(([, lane, state]) => `${lane} ${state}`).join();
  assert.match(steps, /^air press,air press(,ground press,ground release){10,}/);
  assert.ok(byTouch.result.perfect + byTouch.result.great >= 1, JSON.stringify(byTouch.result));
  assert.deepEqual(await game.page.evaluate(() => [scrollX, scrollY, visualViewport?.scale, String(getSelection())]), [
    0,
    0,
    1,
    "",
  ]);

  await game.reload();
  await game.at("Song select: Fingers");
  await game.press("Tab", `Scores: Fingers [Short]: ${byTouch.result.score} by You`);
  await game.press("Escape ArrowDown ArrowDown Tab", `Scores: Keys [Short]: ${byKeys.result.score} by You`);

  await game.press("Escape F8", "Settings");
  await game.tap(150, 497, "Your files");
  const exported = await game.download(desktop, () => game.tap(700, 240));
  assert.equal(desktop.run("import", exported), "Imported 2 sets, 2 replays and your settings\n");
  assert.match(desktop.run("verify", "home/replays", "--maps", "home/songs"), /2 passed, 0 failed/);
  assert.deepEqual(
    JSON.parse(desktop.run("scores", "--json")).map((/** @type {{ ranked: boolean }} */ score) => score.ranked),
    [true, true],
  );
  assert.match(readFileSync(desktop.path("home/settings.toml"), "utf8"), /no-fail/);
  assert.ok(
    site.requests.every((request) => /^GET [\w./-]+$/.test(request)),
    "nothing is uploaded",
  );

  await game.page.evaluate(() => document.fullscreenElement && document.exitFullscreen());
  await game.page.setViewportSize({ width: 390, height: 844 });
  assert.ok(await game.page.isVisible("#upright"));
  assert.deepEqual(game.faults, []);
});

test("a broken file is named, and a folder, loose files and a desktop's export come in", async (t) => {
  const { context, site, desktop } = await setUp(t);
  const game = await atSongSelect(context, site.url);
  await game.drop(desktop.write("<img src=x>.osz", "<html>Not found</html>"), desktop.write("notes.txt", "text"));
  assert.match(await game.noted("<img src=x>.osz"), /the archive is broken.*HTML page[^]*download or export it again/);
  assert.match(await game.noted("notes.txt"), /this kind of file cannot be imported/);
  assert.deepEqual(await game.stored("/songs/"), []);

  await game.drop(dirname(desktop.makeSet("Folder")) + "/Folder");
  await game.at("Song select: Folder");
  desktop.makeSet("Loose");
  await game.drop(desktop.path("Loose/short.osu"), desktop.path("Loose/song.wav"));
  await game.at("Song select: Loose");
  await game.press("Enter", "Playing");
  assert.ok(!game.notes.some((note) => note.includes("hit sounds only")));
  await game.press("Escape ArrowUp Enter", "Song select");

  desktop.run("import", desktop.makeSet("Zither"));
  desktop.write("inputs.csv", desktop.run("autoplay", "Zither.osz"));
  desktop.write("home/replays/play.blr", "");
  const { score } = JSON.parse(
    desktop.run("judge", "Zither.osz", "--inputs", "inputs.csv", "--json", "--record", "home/replays/play.blr"),
  );
  desktop.write("home/settings.toml", "[audio]\nmusic = 15\noffset_ms = 99\n");
  desktop.run("export", "-o", "mine.zip");
  await game.drop(desktop.path("mine.zip"));
  await until(
    () => "the song",
    async () => (await game.press("End")).includes("Zither"),
  );
  await game.press("Tab", `${score} by You`);
  assert.match((await game.stored("/settings.toml"))[0], /^offset_ms = 0$[^]*^music = 15$/m);

  await game.press("Escape F8 Shift+Tab ArrowUp Enter", "Your files");
  assert.equal((await game.stored("/songs/")).length, 3);
  await game.press("Enter");
  await until(
    () => "a removal",
    async () => (await game.stored("/songs/")).length === 2,
  );
  assert.deepEqual(game.faults, []);
});

test("two tabs keep each other's songs, favourites and settings", async (t) => {
  const { context, site, desktop } = await setUp(t);
  const tabs = [await atSongSelect(context, site.url), await Game.open(context, site.url)];
  for (const [index, game] of tabs.entries()) {
    await game.at("Song select");
    await game.drop(desktop.makeSet(`Tab${index}`));
    await game.at(`Tab${index}`);
    await game.press("F3", "(favourite)");
    await game.press(index ? "F8 ArrowDown ArrowDown Enter Escape" : "F8 Enter Escape", "Song select");
  }
  await tabs[0].page.close();
  await tabs[1].reload();
  assert.equal((await tabs[1].stored("/songs/")).length, 2);
  assert.equal(JSON.parse((await tabs[1].stored("shelf.json"))[0]).favourites.length, 2);
  assert.match((await tabs[1].stored("settings.toml"))[0], /^auto_scroll = false$[^]*^follow_map_speed = true$/m);
});

test("with the storage full, the page says so and offers the play", async (t) => {
  const { context, site, desktop } = await setUp(t);
  const game = new Game(await context.newPage());
  const session = await context.newCDPSession(game.page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 1 });
  await game.page.goto(site.url);
  await game.start();
  await game.at("Welcome");
  await game.press("Escape", "Song select");
  await game.drop(desktop.makeSet("Full", { seconds: 2 }));
  await notice(game, /storage is full/);
  await game.at("Song select: Full");
  await game.press("Enter", "Results");
  const play = await game.download(desktop, () => game.page.getByText("Download the play").click());
  assert.match(desktop.run("import", play), /Imported the replay by you of Full/);
});

test("the page says what is wrong without WebGL, its files, storage or sound", async (t) => {
  const { context, site } = await setUp(t);
  /** @type {(setUp: () => void) => Promise<Game>} */
  const open = async (setUp) => {
    const game = new Game(await context.newPage());
    await game.page.addInitScript(setUp);
    await game.page.goto(site.url);
    return game;
  };
  /** @type {[RegExp, () => void, RegExp][]} */
  const failures = [
    [/^$/, () => (HTMLCanvasElement.prototype.getContext = () => null), /no WebGL/],
    [/wasm/, () => {}, /could not be downloaded \(the server says 404\)/],
    [/sound\.js/, () => {}, /A part of the page could not be downloaded/],
  ];
  for (const [missing, setUp, words] of failures) {
    site.missing = missing;
    await (await open(setUp)).page.getByText(words).waitFor();
  }

  site.missing = /^$/;
  const game = await open(() => {
    Object.defineProperty(AudioContext.prototype, "state", { value: "suspended", configurable: true });
    indexedDB.open = () => {
      throw new DOMException("access is denied", "SecurityError");
    };
  });
  await game.start();
  await game.at("Welcome");
  await notice(game, /refuses to store anything \(access is denied\)/);
  await game.noted("the browser blocks the sound");
  await game.page.evaluate(() => Reflect.deleteProperty(AudioContext.prototype, "state"));
  await game.noted("Sound is back");
});

test("a phone opens a desktop host's link over plain HTTP, gets the song, and races", async (t) => {
  const { context, desktop } = await setUp(t, PHONE);
  desktop.write("inputs.csv", desktop.run("autoplay", desktop.makeSet("Race")));
  const line = desktop.start(..."race host Race.osz --name Desk --inputs inputs.csv --json".split(" "));
  const link = (await line()).replace(/.*ws:\/\/127.0.0.1/, `http://${PLAIN_HOST}`);
  const game = await Game.open(context, link);
  assert.equal(await game.page.evaluate(() => isSecureContext), false);
  await game.at("Your name");
  await game.tap(640, 345);
  await game.page.keyboard.insertText("<i>Phone");
  await game.press("Enter", "Your name: <i>Phone");
  await game.tap(540, 697, "(you lack it)");
  await game.tap(965, 434, "(not ready)");
  await game.tap(965, 434, "Racing");
  for (let beat = 0; (await game.page.title()).includes("Racing"); beat++) {
    await game.page.touchscreen.tap(beat % 2 ? 100 : 700, 150);
    await sleep(60);
  }
  await game.at("Race results");

  /** @type {{ name: string, score: number }[]} */
  const standings = JSON.parse(await line());
  assert.deepEqual(
    standings.map(({ name }) => name),
    ["Desk", "<i>Phone"],
  );
  const own = (await replays(game, 2)).find((replay) => !("player" in replay));
  assert.ok(standings[1].score > 0 && standings[1].score === own?.result.score, JSON.stringify(standings));
  assert.deepEqual(
    game.notes.filter((note) => note.startsWith("warning")),
    [],
  );
  assert.deepEqual(game.faults, []);
});

test("the goldens give their results, and every map converts to the desktop's bytes", async (t) => {
  const { context, site, desktop } = await setUp(t, { viewport: { width: 160, height: 90 } });
  const game = await Game.open(context, site.url);
  await game.at("Welcome");
  /** @type {(folders: string[], wanted: RegExp) => string[]} */
  const find = (folders, wanted) =>
    folders.flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" })
        .filter((name) => wanted.test(name))
        .map((name) => join(folder, name)),
    );
  /** Gives nothing where it fails. @type {(tool: "convert" | "verify", paths: string[]) => Promise<string | null>} */
  const inPage = (tool, paths) =>
    game.page.evaluate(
      ({ tool, given }) => {
        const files = given.map(
          ([name, bytes]) => new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name),
        );
        try {
          return Reflect.get(window, "beatlane")[tool](tool === "verify" ? files[0] : files);
        } catch {
          return null;
        }
      },
      { tool, given: paths.map((path) => [basename(path), readFileSync(path, "base64")]) },
    );

  const goldens = find([join(REPOSITORY, "tests/golden")], /\.blr$/);
  for (const golden of goldens) {
    assert.deepEqual(
      JSON.parse((await inPage("verify", [golden])) ?? "null"),
      JSON.parse(readFileSync(golden, "utf8")).result,
      golden,
    );
  }
  const forged = readFileSync(goldens[0], "utf8").replace(/"score": /, '"score": 1');
  assert.equal(await inPage("verify", [desktop.write("forged.blr", forged)]), null);

  const folders = ["beatmaps", "tests/fixtures"].map((name) => join(REPOSITORY, name));
  const maps = find([...folders, ...(process.env.BEATLANE_MAPS ? [process.env.BEATLANE_MAPS] : [])], /\.(osu|bms)$/);
  let converted = 0;
  for (const map of maps) {
    const companions = readdirSync(dirname(map)).filter((name) => /\.json$|^music\./.test(name));
    const there = inPage("convert", [map, ...companions.map((name) => join(dirname(map), name))]);
    const here = await desktop.attempt("convert", map);
    assert.ok(here === (await there), map);
    converted += Number(here !== null);
  }
  assert.ok(goldens.length > 0 && converted > 10);
  t.diagnostic(
    `${goldens.length} goldens verify, and ${converted} of ${maps.length} maps convert; both refuse the rest`,
  );
  assert.deepEqual(game.faults, []);
});
