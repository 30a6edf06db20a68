// The table's socket. The page's entry point opens it, and any script may then send and listen.

import { gettext } from "../i18n.js";
import { openSocket } from "../socket.js";
import { element } from "./page.js";

// The server always answers these messages. If it does not, the connection has died.
const ANSWER_WITHIN_MS = 8000;
const ALWAYS_ANSWERED = new Set(["move", "refresh"]);

const heard = new EventTarget();
let socket = null;
let silence = null;

const tell = (type, detail) => heard.dispatchEvent(new CustomEvent(type, { detail }));

function stopWaiting() {
  clearTimeout(silence);
  silence = null;
}

export function connect(tableId) {
  socket = openSocket(`/ws/tables/${tableId}/`, {
    onMessage(message) {
      stopWaiting();
      tell(message.type, message);
    },
    onStatus(status) {
      stopWaiting();
      element("table").dataset.connection = status;
      const badge = element("connection");
      badge.hidden = status !== "reconnecting";
      badge.textContent = badge.hidden ? "" : gettext("Reconnecting…");
      tell(status);
    },
  });
}

/** Listens for messages of one type, or for "open" or "reconnecting". */
export function hear(type, listener) {
  heard.addEventListener(type, (event) => listener(event.detail));
}

/** Returns whether the message was sent. While the socket is down it is dropped, not queued. */
export function send(message) {
  const left = socket?.send(message) ?? false;
  if (left && ALWAYS_ANSWERED.has(message.type))
    silence ??= setTimeout(socket.reconnect, ANSWER_WITHIN_MS);
  return left;
}
