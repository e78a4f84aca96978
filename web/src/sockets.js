// WebSockets, for src/race/link/web.rs.

import { catchUp } from "./frames.js";

/** @type {Map<number, { socket?: WebSocket, news: (string | { json: string } | Uint8Array)[] }>} */
const links = new Map();
let count = 0;

export const socketCalls = {
  /** @param {string} address */
  open(address) {
    /** @type {(string | { json: string } | Uint8Array)[]} */
    const news = [];
    /** @param {(typeof news)[number]} item */
    const tell = (item) => (news.push(item), catchUp());
    try {
      const socket = new WebSocket(address);
      socket.binaryType = "arraybuffer";
      socket.onopen = () => tell("opened");
      socket.onclose = () => tell("closed");
      socket.onmessage = ({ data }) => tell(typeof data === "string" ? { json: data } : new Uint8Array(data));
      links.set(++count, { socket, news });
    } catch (error) {
      links.set(++count, {
        news: [error instanceof DOMException && error.name === "SecurityError" ? "forbidden" : "closed"],
      });
    }
    return count;
  },
  /** The bytes of a piece stay until they are asked for. @param {number} id */
  take(id) {
    const news = links.get(id)?.news ?? [];
    return news[0] instanceof Uint8Array ? "piece" : news.shift();
  },
  /** @param {number} id */
  piece: (id) => links.get(id)?.news.shift(),
  /** @type {(id: number, isText: boolean, bytes: Uint8Array) => void} */
  send(id, isText, bytes) {
    const socket = links.get(id)?.socket;
    if (socket?.readyState === WebSocket.OPEN) socket.send(isText ? new TextDecoder().decode(bytes) : bytes.slice());
  },
  /** @param {number} id */
  close(id) {
    links.get(id)?.socket?.close();
    links.delete(id);
  },
};
