// The program's way to call the page. The other end is src/base/page.rs.

import { reasonOf } from "./elements.js";

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/**
 * A function gets the call's arguments and then its bytes, which last only until it returns.
 * @param {Record<string, Record<string, Function>>} groups by the part of the name before its dot
 */
export function bridge(groups) {
  /** @type {Uint8Array} */
  let answer = new Uint8Array();
  /** @type {(address: number, length: number) => Uint8Array} */
  const view = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);
  return {
    milliseconds: () => performance.now(),
    /** @type {(request: number, requestLength: number, data: number, dataLength: number) => number} */
    call(request, requestLength, data, dataLength) {
      const [name, values] = JSON.parse(decoder.decode(view(request, requestLength)));
      const [group, member] = name.split(".");
      try {
        const result = groups[group][member](...(values ?? []), view(data, dataLength));
        answer = result instanceof Uint8Array ? result : encoder.encode(JSON.stringify(result ?? null));
        return answer.length;
      } catch (error) {
        console.error(name, error);
        answer = encoder.encode(reasonOf(error));
        return ~answer.length;
      }
    },
    /** @param {number} into */
    take_answer: (into) => view(into, answer.length).set(answer),
  };
}
