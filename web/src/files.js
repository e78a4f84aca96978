// The game's disk, for src/store/disk/web.rs. What lies in /home is stored, and the rest lasts as long as the page.

import { Contents } from "./contents.js";
import { reasonOf } from "./elements.js";
import { dismiss, showProblem } from "./notices.js";
import * as storage from "./storage.js";

/** @type {Map<string, { contents: Contents, modified: number }>} */
const files = new Map();
/** By its path, how many files each name in a folder is or holds. @type {Map<string, Map<string, number>>} */
const folders = new Map();
/** Changes that the storage does not have yet, or has refused. @type {Set<string>} */
const unstored = new Set();
const otherTabs = new BroadcastChannel("beatlane");
let storing = Promise.resolve();

/** @param {string} path */
const plain = (path) => path.replace(/\/\.?(?=\/|$)/g, "");
/** @param {string} path */
const isStored = (path) => path.startsWith("/home/") && !path.startsWith("/home/outbox/");
/** @param {string} path */
const isPlay = (path) => /^\/home\/replays\/[^/]+$/.test(path);
/** @param {string} path */
const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/**
 * @param {string} path
 * @param {{ contents: Contents, modified: number } | undefined} file none removes it
 */
function place(path, file) {
  const change = Number(file !== undefined) - Number(files.has(path));
  if (file) files.set(path, file);
  else files.delete(path);
  for (let inner = path; change && inner.includes("/");) {
    const [folder, name] = [inner.slice(0, inner.lastIndexOf("/")), nameOf(inner)];
    const names = folders.get(folder) ?? new Map();
    names.set(name, (names.get(name) ?? 0) + change);
    if (!names.get(name)) names.delete(name);
    folders.set(folder, names);
    inner = folder;
  }
}

/**
 * @param {string} path
 * @param {import("./contents.js").Bytes} bytes
 */
export function add(path, bytes, modified = Date.now()) {
  place(path, { contents: new Contents(bytes), modified });
}

/** Takes the storage's copy, which another tab has written or which frees the memory of ours. @param {string} path */
async function refresh(path) {
  const before = files.get(path);
  const record = await storage.read(path);
  if (unstored.has(path) || files.get(path) !== before) return;
  place(path, record && { contents: new Contents(record.bytes), modified: record.modified });
}

/** @param {unknown} error */
function explain(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull ? "The browser's storage is full" : `The browser refuses to store anything (${reasonOf(error)})`;
  const fix = isFull ? "Remove songs under Settings, Your files" : "Allow site data, or leave the private window";
  const plays = [...unstored].filter((path) => isPlay(path) && files.has(path));
  const label = plays.length > 1 ? `Download ${plays.length} plays` : "Download the play";
  // Under this name an import makes it the player's own again.
  const act = () =>
    plays.forEach((path) => download(path, `beatlane-unsaved ${nameOf(path).replace(/^beatlane-\w+ /, "")}`));
  const text = `${cause}, so what is new is lost when this page closes. ${fix}, or export everything from Settings.`;
  showProblem("storage", text, plays.length ? { label, act } : undefined);
}

/** @param {string} path */
async function storeOne(path) {
  const file = files.get(path);
  await storage.write(path, file && { bytes: file.contents.whole(), modified: file.modified });
  if (files.get(path) === file) unstored.delete(path);
  otherTabs.postMessage(path);
  if (file?.contents.whole() instanceof Blob) await refresh(path);
}

/** Tries all that is left, since a removal may have made room. @param {string} changed */
function store(changed) {
  if (!isStored(changed)) return;
  // The settings are saved at every screen, and would bring the message back each time.
  const isKnown = unstored.has(changed);
  unstored.add(changed);
  storing = storing.then(async () => {
    const paths = unstored.has(changed) ? [...unstored] : [];
    const failure = (await Promise.allSettled(paths.map(storeOne))).find((outcome) => outcome.status === "rejected");
    if (failure && !isKnown) explain(failure.reason);
    if (!unstored.size) dismiss("storage");
  });
}

/**
 * @param {string} path
 * @param {string} name
 */
function download(path, name) {
  const href = URL.createObjectURL(new Blob([contentsOf(path).whole()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/** @param {string} path */
function contentsOf(path) {
  const file = files.get(plain(path));
  if (!file) throw new Error("it has been removed");
  return file.contents;
}

export async function openStorage() {
  otherTabs.onmessage = ({ data }) => refresh(data).catch(explain);
  addEventListener("beforeunload", (event) => {
    if ([...unstored].some((path) => isPlay(path) || path.startsWith("/home/songs/"))) event.preventDefault();
  });
  try {
    for (const [path, { bytes, modified }] of await storage.readAll()) add(path, bytes, modified);
  } catch (error) {
    explain(error);
  }
}

export const fileCalls = {
  /** @param {string} path */
  about(path) {
    const file = files.get(plain(path));
    if (file) return { size: file.contents.size, modified_ms: file.modified };
    return folders.has(plain(path)) ? { size: null, modified_ms: 0 } : null;
  },
  /** @param {string} folder */
  list(folder) {
    const names = folders.get(plain(folder));
    return names && [...names.keys()];
  },
  /** @param {string} folder */
  makeFolder: (folder) => void folders.set(plain(folder), folders.get(plain(folder)) ?? new Map()),
  /** @type {(path: string, offset: number, length: number) => Uint8Array} */
  read: (path, offset, length) => contentsOf(path).read(offset, length),
  /** @type {(path: string, offset: number, bytes: Uint8Array) => void} */
  write(path, offset, bytes) {
    if (!files.has(path)) add(path, new Uint8Array());
    contentsOf(path).write(offset, bytes);
  },
  /** It is dated now. @type {(from: string, to: string) => void} */
  rename(from, to) {
    const contents = contentsOf(from);
    place(plain(from), undefined);
    place(plain(to), { contents, modified: Date.now() });
    store(plain(to));
  },
  /** @param {string} path */
  remove(path) {
    place(plain(path), undefined);
    store(plain(path));
  },
  /** @param {string} path */
  download: (path) => download(path, nameOf(path)),
};
