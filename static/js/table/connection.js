// The table's socket. The page's head opens it before any module has come, and its entry point
// takes it over. Any script may then send and listen.

import { gettext } from "../site/i18n.js";
import { openSocket } from "../site/socket.js";
import { element } from "./page.js";

/** @import { TableMessage, TableRequest } from "../site/messages.js" */

const heard = new EventTarget();
/** @type {ReturnType<typeof openSocket<TableRequest, TableMessage>>} */
let socket = null;
/** A move that was made before the socket first opened. */
let early = null;

const tell = (type, detail) => heard.dispatchEvent(new CustomEvent(type, { detail }));

export function connect() {
  const { path, opened } = /** @type {any} */ (window).tableSocket;
  socket = openSocket(path, {
    opened,
    onMessage: (/** @type {TableMessage} */ message) => tell(message.type, message),
    onStatus(status) {
      element("table").dataset.connection = status;
      const badge = element("connection");
      badge.hidden = status !== "reconnecting";
      badge.textContent = badge.hidden ? "" : gettext("Reconnecting…");
      tell(status);
      if (early && status === "open") send(early);
      early = null;
    },
  });
}

/**
 * Listens for messages of one type, or for "open" or "reconnecting".
 * @template {TableMessage["type"] | "open" | "reconnecting"} Type
 * @param {Type} type
 * @param {(message: Extract<TableMessage, {type: Type}>) => void} listener
 */
export function hear(type, listener) {
  heard.addEventListener(type, (/** @type {CustomEvent} */ event) => listener(event.detail));
}

/**
 * As `send`, but the first connection is waited for. If it fails, listeners hear "reconnecting".
 * @param {TableRequest} message
 */
export function sendOnceConnected(message) {
  if (element("table").dataset.connection !== "connecting") return send(message);
  early = message;
  return true;
}

/**
 * Returns whether the message was sent. While the socket is down it is dropped, not queued.
 * @param {TableRequest} message
 */
export function send(message) {
  return socket?.send(message) ?? false;
}
