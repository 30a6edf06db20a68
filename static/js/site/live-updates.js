// The one socket of every page: says what the page shows, and hears when that has changed.

import { forgetPresenceExcept, showHeardPresence, showPresence } from "./presence.js";
import { isDrawn, refresh, showDrawn } from "./regions.js";
import { openSocket } from "./socket.js";

/** @import { SiteMessage, SiteRequest } from "./messages.js" */

const MOST_TOPICS = 200;
const ACTIVE_AT_MOST_EVERY_MS = 20_000;
const REFRESH_EVERY_MS = 30_000;
const TRAVEL_MS = 500; // allowed for a message to reach the server

const all = (selector) => [...document.querySelectorAll(selector)];
const regionsOf = (topic) => all(`[data-live~="${CSS.escape(topic)}"]`);
let isOpen = false;
let watched = "";
// Going back may show a stored page, whose age nobody knows.
let isFresh = performance.getEntriesByType("navigation")[0]?.type !== "back_forward";
let activeSentAt = -Infinity;
let activeUnsent = !document.hidden;

// A site for members only would refuse a visitor's socket.
const open = "shutOut" in document.body.dataset ? () => ({ send: () => false }) : openSocket;
/** @type {{send: (request: SiteRequest) => boolean}} */
const socket = open("/ws/site/", {
  onStatus(status) {
    isOpen = status === "open";
    if (!isOpen) return;
    watched = "";
    if (isFresh) {
      // The server says what has changed since the page was asked for.
      sendTopics({ age_ms: Math.ceil(performance.now()) + TRAVEL_MS });
      all("[data-live-now], [data-live-after]").forEach(refresh);
    } else {
      sendTopics();
      refreshAll();
    }
    isFresh = false;
    if (activeUnsent) sayActive();
  },
  onMessage(/** @type {SiteMessage} */ message) {
    if (message.type === "presence") return showPresence(message.member, message.presence);
    if (message.type === "changed") return regionsOf(message.topic).forEach(refresh);
    if (message.type === "drawn")
      for (const part of regionsOf(message.topic)) showDrawn(part, message.regions);
  },
});

/** The server keeps a part that it draws fresh, for as long as the socket is open. */
function refreshAll() {
  for (const region of all("[data-live]")) if (!isOpen || !isDrawn(region)) refresh(region);
}

/** Tells the server what the page shows now. */
function sendTopics(more = {}) {
  const regions = all("[data-live]").flatMap((region) => region.dataset.live.split(" "));
  const dots = all(".presence[data-member]").map((dot) => `presence:${dot.dataset.member}`);
  const topics = [...new Set([...regions, ...dots])].slice(0, MOST_TOPICS);
  forgetPresenceExcept(topics.map((topic) => topic.replace("presence:", "")));
  if (topics.join() === watched) return;
  if (socket.send({ type: "watch", topics, ...more })) watched = topics.join();
}

/**
 * The server sends only what differs from its last drawing. So a change that the page has fetched,
 * and that is undone before the next drawing, would stay. Watching afresh brings the whole part.
 */
function askForWholeParts({ detail: { target, shouldSwap } }) {
  const fetched = all("[data-live]").filter((part) => target.contains(part) && isDrawn(part));
  if (!shouldSwap || !fetched.length || !watched) return;
  const topics = watched
    .split(",")
    .filter((topic) => !fetched.some((part) => part.dataset.live === topic));
  socket.send({ type: "watch", topics });
  watched = "";
  sendTopics();
}

function sayActive() {
  activeUnsent = !socket.send({ type: "active" });
  if (!activeUnsent) activeSentAt = performance.now();
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(
    type,
    (event) => {
      if (event.isTrusted && performance.now() - activeSentAt > ACTIVE_AT_MOST_EVERY_MS)
        sayActive();
    },
    { capture: true, passive: true },
  );
}
document.addEventListener("htmx:beforeSwap", askForWholeParts);
document.addEventListener("htmx:afterSwap", showHeardPresence);
document.addEventListener("htmx:afterSettle", () => sendTopics());
document.addEventListener("visibilitychange", () => document.hidden || refreshAll());
setInterval(() => document.hidden || refreshAll(), REFRESH_EVERY_MS);
