// A file's bytes. Small ones are in memory, and large ones stay with the browser, which keeps them on its disk.

/** @typedef {Uint8Array<ArrayBuffer> | Blob} Bytes */

const SMALL_BYTES = 256 << 10;
const MOST_GATHERED_BYTES = 8 << 20;

/** @param {Bytes} bytes */
const sizeOf = (bytes) => (bytes instanceof Blob ? bytes.size : bytes.length);

/**
 * The game reads files and waits for them, and this is the one way in which a page can wait for a blob.
 * @param {Blob} blob
 */
function readNow(blob) {
  const [url, request] = [URL.createObjectURL(blob), new XMLHttpRequest()];
  try {
    request.open("GET", url, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
  } finally {
    URL.revokeObjectURL(url);
  }
  const text = request.responseText;
  // The first character is `GUARD`.
  if (text.length !== blob.size) throw new Error("the browser has lost a part of it");
  const bytes = new Uint8Array(text.length - 1);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index + 1);
  return bytes;
}

/** Goes first, so that no bytes are taken for a byte order mark. */
const GUARD = "-";

export class Contents {
  /** @type {Bytes[]} */
  #parts;
  #gathered = 0;

  /** @param {Bytes} bytes */
  constructor(bytes = new Uint8Array()) {
    this.#parts = [bytes];
    this.size = sizeOf(bytes);
  }

  whole() {
    if (this.#parts.length > 1) {
      const pieces = this.#parts.filter((part) => part instanceof Uint8Array);
      if (this.size <= SMALL_BYTES && pieces.length === this.#parts.length) {
        const bytes = new Uint8Array(this.size);
        pieces.reduce((offset, piece) => (bytes.set(piece, offset), offset + piece.length), 0);
        this.#parts = [bytes];
      } else {
        this.#parts = [new Blob(this.#parts)];
      }
      this.#gathered = 0;
    }
    return this.#parts[0];
  }

  /**
   * @param {number} offset
   * @param {number} length
   */
  read(offset, length) {
    const part = this.whole().slice(offset, offset + length);
    return part instanceof Blob ? readNow(new Blob([GUARD, part])) : part;
  }

  /**
   * @param {number} offset
   * @param {Uint8Array} bytes
   */
  write(offset, bytes) {
    if (offset < this.size) {
      const whole = this.whole();
      this.#parts = [whole.slice(0, offset), bytes.slice(), whole.slice(offset + bytes.length)];
    } else {
      this.#parts.push(bytes.slice());
    }
    this.size = Math.max(this.size, offset + bytes.length);
    if ((this.#gathered += bytes.length) > MOST_GATHERED_BYTES) this.whole();
  }
}
