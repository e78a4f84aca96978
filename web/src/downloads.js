// The program and the bundled songs, fetched with progress.

import { reasonOf } from "./elements.js";
import { add, fileCalls } from "./files.js";
import { dismiss, showProblem, showProgress } from "./notices.js";

const STALL_MS = 30_000;

/**
 * @param {string} url
 * @param {HTMLProgressElement} bar
 */
export async function fetchWhole(url, bar) {
  const stop = new AbortController();
  const wait = () => setTimeout(() => stop.abort(new Error("nothing has come for half a minute")), STALL_MS);
  let timer = wait();
  try {
    const { ok, status, headers, body } = await fetch(url, { signal: stop.signal });
    if (!ok || !body) throw new Error(`the server says ${status}`);
    const [reader, total, parts] = [
      body.getReader(),
      Number(headers.get("content-length")),
      /** @type {BlobPart[]} */ ([]),
    ];
    for (let size = 0, part; (part = (await reader.read()).value); parts.push(part)) {
      clearTimeout(timer);
      timer = wait();
      if (total) bar.value = (size += part.length) / total;
    }
    return { headers, blob: new Blob(parts) };
  } finally {
    clearTimeout(timer);
  }
}

/** Whether each download has ended. One that has failed is told once, and then tried anew. @type {Map<string, boolean>} */
const songs = new Map();

/** @param {string} name */
async function fetchSong(name) {
  try {
    const { blob } = await fetchWhole(`beatmaps/${name}`, showProgress(name, "Downloading the song"));
    add(`/beatmaps/${name}`, new Uint8Array(await blob.arrayBuffer()));
    dismiss(name);
    dismiss("song");
  } catch (error) {
    dismiss(name);
    showProblem(
      "song",
      `The song could not be downloaded (${reasonOf(error)}). Check your network, and choose it again.`,
    );
  }
  songs.set(name, true);
}

export const songCalls = {
  /** Gives whether the wait is over. @param {string} name */
  fetch(name) {
    if (fileCalls.about(`/beatmaps/${name}`) || (songs.get(name) && songs.delete(name))) return true;
    if (!songs.has(name)) {
      songs.set(name, false);
      fetchSong(name);
    }
    return false;
  },
};
