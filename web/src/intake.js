// Files that the player drops or picks. They go into a folder of the game's disk, and never leave the device.

import { element, reasonOf } from "./elements.js";
import { add } from "./files.js";
import { give } from "./input.js";
import { showProblem } from "./notices.js";

const picker = element("picker", HTMLInputElement);
let arrivals = 0;

/**
 * Gives the folder, whose name is that of a set which comes as loose files.
 * @param {[string, File][]} files each with its path
 */
export function receive(files) {
  const name = files.find(([path]) => /\.osu$/i.test(path))?.[1].name.replace(/( \[.*\])?\.osu$/i, "") || "Files";
  const folder = `/dropped/${++arrivals}/${name.replace(/^\.+$/, "Files")}`;
  for (const [path, file] of files) add(`${folder}/${path}`, file, Math.max(0, file.lastModified));
  return folder;
}

/** @param {[string, File][]} files */
function bringIn(files) {
  if (!files.length) return;
  give({ dropped: receive(files) });
  // Else the browser may clear the storage when the disk runs short.
  navigator.storage?.persist?.();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesBelow(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const found = [];
  for (let some; (some = await nextSome()).length;) found.push(...(await Promise.all(some.map(filesBelow))));
  return found.flat();
}

export function takeDrops() {
  picker.onchange = () => {
    bringIn([...(picker.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesBelow(entry) : /** @type {[string, File][]} */ (file ? [[file.name, file]] : []);
    });
    Promise.all(items).then(
      (files) => bringIn(files.flat()),
      (error) =>
        showProblem("drop", `What you dropped cannot be read (${reasonOf(error)}). Pick it with Import instead.`),
    );
  });
}

export const intakeCalls = {
  /** It names no types, since a phone would offer no file of a type that it does not know. @param {boolean} isFolder */
  pick(isFolder) {
    picker.webkitdirectory = isFolder;
    picker.click();
  },
};
