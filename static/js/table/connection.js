// The table's socket. Any script on the page may send on it, and hear from it.

import { gettext } from "../i18n.js";
import { openSocket } from "../socket.js";

// A socket can die unnoticed, as when a laptop sleeps. Silence after a question gives it away.
const ANSWER_WITHIN_MS = 8000;
const ALWAYS_ANSWERED = new Set(["move", "refresh"]);

const { id } = JSON.parse(document.getElementById("first-view").textContent);
const badge = document.getElementById("connection");
const heard = new EventTarget();
let silence = null;

const tell = (type, detail) => heard.dispatchEvent(new CustomEvent(type, { detail }));

function stopWaiting() {
  clearTimeout(silence);
  silence = null;
}

const socket = openSocket(`/ws/tables/${id}/`, {
  onMessage(message) {
    stopWaiting();
    tell(message.type, message);
  },
  onStatus(status) {
    stopWaiting();
    document.getElementById("table").dataset.connection = status;
    badge.hidden = status !== "reconnecting";
    badge.textContent = badge.hidden ? "" : gettext("Reconnecting…");
    tell(status);
  },
});

/** Listens for messages of one type, or for "open" or "reconnecting". */
export function hear(type, listener) {
  heard.addEventListener(type, (event) => listener(event.detail));
}

/** Says whether the message left. Nothing is kept to be sent later. */
export function send(message) {
  const left = socket.send(message);
  if (left && ALWAYS_ANSWERED.has(message.type))
    silence ??= setTimeout(socket.reconnect, ANSWER_WITHIN_MS);
  return left;
}
