// A WebSocket of JSON messages that comes back by itself.

const FIRST_RETRY_MS = 400;
const SLOWEST_RETRY_MS = 2500;
const CONNECT_TIMEOUT_MS = 10_000;
const LONGEST_SUBMIT_MS = 15_000;
const SIGN_IN_ENDED = 4401;
const RELOAD_AT_MOST_EVERY_MS = 10_000;

/** Reloads, unless this tab just did: a server that keeps refusing must not cause a loop. */
function reloadOnce() {
  if (Date.now() - Number(sessionStorage.getItem("reloaded-at")) < RELOAD_AT_MOST_EVERY_MS) return;
  sessionStorage.setItem("reloaded-at", Date.now());
  location.reload();
}

let submittedAt = -Infinity;
addEventListener("submit", (event) => {
  if (!event.defaultPrevented && event.target.method !== "dialog") submittedAt = performance.now();
});
addEventListener("pageshow", () => (submittedAt = -Infinity));

/** True while a form is on its way, which a reload would cut off. A download leaves the page alive. */
export const isNavigating = () => performance.now() - submittedAt < LONGEST_SUBMIT_MS;

/**
 * `onStatus` hears "connecting" once, then "open" and "reconnecting" as they alternate.
 * `send` says whether the message left: nothing is queued while the socket is down.
 */
export function openSocket(path, { onMessage, onStatus = () => {} }) {
  const url = new URL(path, location.href.replace(/^http/, "ws"));
  let socket, timer, status;
  let failures = 0;

  function report(next) {
    if (status === next) return;
    status = next;
    onStatus(status);
  }

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function retry() {
    drop();
    report("reconnecting");
    // Jitter keeps a restarted server from meeting every browser at once.
    const longest = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    timer = setTimeout(connect, longest * (0.5 + Math.random() / 2));
  }

  function connect() {
    drop();
    socket = new WebSocket(url);
    timer = setTimeout(retry, CONNECT_TIMEOUT_MS);
    socket.onopen = () => {
      clearTimeout(timer);
      report("open");
    };
    socket.onmessage = (event) => {
      failures = 0;
      onMessage(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      if (event.code === SIGN_IN_ENDED && !isNavigating()) reloadOnce();
      retry();
    };
  }

  /** Starts afresh, for when the connection may have died unnoticed. */
  function reconnect() {
    report("reconnecting");
    connect();
  }

  addEventListener("online", reconnect);
  addEventListener("offline", retry);
  addEventListener("pagehide", drop);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  report("connecting");
  connect();

  return {
    send(message) {
      if (socket.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(message));
      return true;
    },
    reconnect,
  };
}
