// The browser's storage: one record for each file, so that two tabs never write each other's.

/** @typedef {{ bytes: import("./contents.js").Bytes, modified: number }} Stored */

const TABLE = "files";
// Every path on a host shares one storage, and two copies of the game there are one player's.
const NAME = "beatlane";
const VERSION = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

function database() {
  return (opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A phone closes it behind a hidden tab.
      request.result.onclose = () => (opening = undefined);
      resolve(request.result);
    };
  }));
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => IDBRequest[]} ask
 * @returns {Promise<unknown[]>} once all of it is done
 */
async function transact(mode, ask) {
  const transaction = (await database()).transaction(TABLE, mode);
  const requests = ask(transaction.objectStore(TABLE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(requests.map((request) => request.result));
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function readAll() {
  const found = await transact("readonly", (table) => [table.getAllKeys(), table.getAll()]);
  const [paths, records] = /** @type {[string[], Stored[]]} */ (found);
  return new Map(paths.map((path, index) => [path, records[index]]));
}

/** @param {string} path */
export async function read(path) {
  const [record] = await transact("readonly", (table) => [table.get(path)]);
  return /** @type {Stored | undefined} */ (record);
}

/**
 * @param {string} path
 * @param {Stored | undefined} record none removes it
 */
export async function write(path, record) {
  await transact("readwrite", (table) => [record ? table.put(record, path) : table.delete(path)]);
}
