// Keeps a `data-live` element fresh without disturbing whoever is using it.

import { htmxReady } from "./htmx.js";
import { csrfHeader } from "./posting.js";
import { isNavigating } from "./socket.js";

const AT_MOST_EVERY_MS = 700;
const AIMING_MS = 900;
const LONGEST_HOLD_MS = 6000;
const LOOK_AGAIN_MS = 150;
const MOST_MISSES = 2; // drawings in a row that could not be shown
const MORPH = { swapStyle: "morph:outerHTML", settleDelay: 0 };
const KEPT = new Set(["value", "checked", "selected", "open"]);

const states = new WeakMap();
let pointer = { target: null, at: 0, pressed: false };

for (const type of ["pointermove", "pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(
    type,
    (event) => {
      pointer = { target: event.target, at: performance.now(), pressed: event.buttons > 0 };
    },
    { passive: true },
  );
}

// What a member typed, ticked or unfolded is theirs. A morph leaves it alone.
htmxReady.then(() => {
  Idiomorph.defaults.ignoreActiveValue = true;
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
    !(
      KEPT.has(name) &&
      element.matches("input:not([type=hidden], [readonly]), textarea, option, details, dialog")
    );
});

function mustWait(region, state) {
  if (document.querySelector("#confirm[open]") && region.querySelector("[data-confirm]"))
    return true;
  if (!region.contains(pointer.target)) return false;
  const now = performance.now();
  const aiming = now - pointer.at < AIMING_MS && now - state.staleSince < LONGEST_HOLD_MS;
  return pointer.pressed || aiming;
}

async function fetchAgain(region, state) {
  state.again = false;
  const url = region.dataset.liveUrl ?? location.pathname + location.search;
  const swap = {
    source: region,
    target: region,
    select: `#${region.id}`,
    swap: "morph:outerHTML ignoreTitle:true",
  };
  // A failed request needs no handling: the socket's return, or the next round, asks again.
  state.fetching = true;
  await htmxReady;
  await htmx.ajax("GET", url, swap).catch(() => {});
  state.fetching = false;
  clearTimeout(state.timer);
  if (region.dataset.liveAfter)
    state.timer = setTimeout(refresh, region.dataset.liveAfter * 1000, region);
  setTimeout(() => {
    state.busy = false;
    if (state.again && region.isConnected) refresh(region);
  }, AT_MOST_EVERY_MS);
}

function stateOf(region) {
  if (!states.has(region)) states.set(region, { drawn: new Map(), misses: 0 });
  return states.get(region);
}

export function refresh(region) {
  const state = stateOf(region);
  state.staleSince ??= performance.now();
  state.again = true;
  if (state.busy || isNavigating()) return;
  state.busy = true;
  fetchAgain(region, state);
}

/** Whether the server's drawings keep it fresh. Any other region is fetched now and then. */
export const isDrawn = (region) =>
  region.dataset.live.startsWith("drawn:") && stateOf(region).misses < MOST_MISSES;

function fetchInstead(part, state) {
  state.misses++;
  refresh(part);
}

/** It fails in a browser from before 2023, which then fetches the part. */
async function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

/** Takes the regions of a part that the server has drawn, in the order in which they came. */
export function showDrawn(part, regions) {
  const state = stateOf(part);
  state.taking = Promise.all([state.taking, htmxReady, ...regions.map(unpacked)])
    .then(([, , ...texts]) => {
      for (const html of texts) state.drawn.set(html.match(/ id="([^"]+)"/)[1], html);
      state.staleSince ??= performance.now();
      swapDrawn(part, state);
    })
    .catch(() => fetchInstead(part, state));
}

function swapDrawn(part, state) {
  clearTimeout(state.holding);
  // An answer that is on its way may be older, and must not come last.
  const isAsking = state.fetching || part.parentElement?.querySelector(".htmx-request");
  if (isAsking || isNavigating() || mustWait(part, state)) {
    state.holding = setTimeout(swapDrawn, LOOK_AGAIN_MS, part, state);
    return;
  }
  let isWhole = true;
  for (const [id, html] of state.drawn) {
    const region = document.getElementById(id);
    if (region) htmx.swap(region, html, MORPH, { contextElement: region });
    else isWhole = false;
  }
  for (const field of part.querySelectorAll("input[name=csrfmiddlewaretoken]"))
    field.value = csrfHeader()["X-CSRFToken"];
  state.drawn.clear();
  state.staleSince = null;
  if (isWhole) state.misses = 0;
  else fetchInstead(part, state);
}

/** All readers are sent the same rows and cards, so each page marks its member's own. */
function markOwn() {
  const dot = `.presence[data-member="${document.body.dataset.signedIn}"]`;
  for (const own of document.querySelectorAll(`[data-marks-own] ${dot}`))
    own.closest("[data-marks-own]").classList.add("is-you");
}

markOwn();
document.addEventListener("htmx:afterSwap", markOwn);

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, requestConfig, target: region } = event.detail;
  const state = states.get(region);
  if (!state || requestConfig.elt !== region) return;
  const gone =
    [403, 404].includes(xhr.status) ||
    (xhr.status === 200 && !xhr.response.includes(`id="${region.id}"`));
  if (gone) {
    // The page has become another one, as a waiting room does when its game starts.
    event.detail.shouldSwap = event.detail.isError = false;
    if (!isNavigating()) location.reload();
  } else if (mustWait(region, state)) {
    event.detail.shouldSwap = false;
    state.again = true;
  } else {
    state.staleSince = null;
  }
});
