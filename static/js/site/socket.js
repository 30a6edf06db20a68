// A WebSocket of JSON messages that comes back by itself.

/** @typedef {"connecting" | "open" | "reconnecting"} Status */

const FIRST_RETRY_MS = 400;
const SLOWEST_RETRY_MS = 2500;
const PROBE_TIMEOUT_MS = 4000;
const CONNECT_TIMEOUT_MS = 10_000;
// A connection can die with no error, as when a phone changes network. A socket that has been quiet
// sends a ping, and is replaced if no answer comes. The two waits add up to less than 15 s.
const PING_AFTER_MS = 6000;
const ANSWER_WITHIN_MS = 7000;
const LONGEST_SUBMIT_MS = 15_000;
const SIGN_IN_ENDED = 4401;
const RELOAD_AT_MOST_EVERY_MS = 10_000;

/** Reloads, unless this tab just did: a server that keeps refusing must not cause a loop. */
function reloadOnce() {
  if (Date.now() - Number(sessionStorage.getItem("reloaded-at")) < RELOAD_AT_MOST_EVERY_MS) return;
  sessionStorage.setItem("reloaded-at", String(Date.now()));
  location.reload();
}

let submittedAt = -Infinity;
addEventListener("submit", ({ defaultPrevented, target: form }) => {
  if (!defaultPrevented && form.method !== "dialog" && !form.target)
    submittedAt = performance.now();
});
addEventListener("pageshow", () => (submittedAt = -Infinity));

/** True while a form is on its way, which a reload would cut off. A download leaves the page alive. */
export const isNavigating = () => performance.now() - submittedAt < LONGEST_SUBMIT_MS;

/**
 * Firefox delays a new socket for up to a minute after several have failed, but never delays a
 * fetch. So a fetch finds out when the server is back, and only then is a socket opened.
 */
async function isServerUp() {
  try {
    const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    return (await fetch("/healthz", { cache: "no-store", signal })).status < 500;
  } catch {
    return false;
  }
}

/**
 * `onStatus` hears "connecting" once, then "open" and "reconnecting" as they alternate.
 * `send` returns whether the message was sent: nothing is queued while the socket is down.
 * `opened` is a socket to take over, whose messages so far are lost.
 * @template {{type: string}} Request
 * @template {{type: string}} Message
 * @param {string} path
 * @param {{onMessage: (message: Message) => void, onStatus?: (status: Status) => void, opened?: WebSocket}} options
 * @returns {{send: (request: Request) => boolean, reconnect: () => void}}
 */
export function openSocket(path, { onMessage, onStatus = () => {}, opened }) {
  const url = new URL(path, location.href.replace(/^http/, "ws"));
  let socket, timer, status;
  let failures = 0;
  let attempt = 0;
  let isAwaitingAnswer = false;

  function report(next) {
    if (status === next) return;
    status = next;
    onStatus(status);
  }

  /** There is one timer, since the socket only ever waits for one thing. */
  function after(milliseconds, act) {
    clearTimeout(timer);
    timer = setTimeout(act, milliseconds);
  }

  function drop() {
    clearTimeout(timer);
    attempt++;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function retry() {
    drop();
    report("reconnecting");
    // Jitter keeps a restarted server from meeting every browser at once.
    const longest = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    after(longest * (0.5 + Math.random() / 2), reconnect);
  }

  async function reconnect() {
    drop();
    report("reconnecting");
    const ownAttempt = attempt;
    const isUp = await isServerUp();
    if (ownAttempt !== attempt) return;
    if (isUp) connect();
    else retry();
  }

  function connect(fresh = new WebSocket(url)) {
    socket = fresh;
    after(CONNECT_TIMEOUT_MS, retry);
    socket.onopen = () => {
      noteSignOfLife();
      report("open");
    };
    socket.onmessage = (event) => {
      failures = 0;
      noteSignOfLife();
      const message = JSON.parse(event.data);
      if (message.type !== "pong") onMessage(message);
    };
    socket.onclose = (event) => {
      if (event.code === SIGN_IN_ENDED && !isNavigating()) reloadOnce();
      retry();
    };
  }

  function send(message) {
    if (socket.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function noteSignOfLife() {
    isAwaitingAnswer = false;
    after(PING_AFTER_MS, check);
  }

  function check() {
    if (isAwaitingAnswer) return;
    // This fails if the socket is stuck closing, and then the wait below replaces it.
    send({ type: "ping" });
    isAwaitingAnswer = true;
    after(ANSWER_WITHIN_MS, reconnect);
  }

  addEventListener("online", reconnect);
  addEventListener("offline", retry);
  addEventListener("pagehide", drop);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && status === "open") check();
  });
  report("connecting");
  connect(opened?.readyState <= WebSocket.OPEN ? opened : undefined);
  if (socket.readyState === WebSocket.OPEN) socket.onopen();

  return { send, reconnect };
}
