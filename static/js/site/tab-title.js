// What most needs the member's attention: in front of the tab's title, and as the number of games
// that wait for them, which is also in the navigation and on the app's badge.

import { ngettext } from "./i18n.js";

export const usualTitle = document.title;
/** What each source has to say, the most urgent source first. */
const said = new Map([
  ["call", null],
  ["table", null],
]);
/** It shows while no source has anything to say. */
let countInTitle = 0;

/** `text` is null when that source has nothing more to say. */
export function markTitle(source, text) {
  said.set(source, text);
  write();
}

function write() {
  const first = [...said.values()].find(Boolean);
  if (first) document.title = `${first} · ${usualTitle}`;
  else document.title = countInTitle ? `(${countInTitle}) ${usualTitle}` : usualTitle;
}

function showWaiting(count) {
  const mark = document.getElementById("waiting-count");
  if (mark) {
    mark.hidden = !count;
    mark.textContent = count;
    const label = ngettext("%(count)s game waits for you", "%(count)s games wait for you", count);
    mark.setAttribute("aria-label", label);
  }
  // A table's title says what that table needs.
  if (!document.body.matches(".full-bleed")) countInTitle = count;
  write();
  navigator.setAppBadge?.(count).catch(() => {});
}

document.addEventListener("htmx:afterSettle", () => {
  const { title, waiting } = document.getElementById("calls")?.dataset ?? {};
  // A game that is about to start or go on calls its players, whatever page they are on.
  markTitle("call", title);
  if (waiting) showWaiting(Number(waiting));
});
// The badge outlives the page, and must not show one member's count to the next.
document.querySelector("[data-signs-out]")?.addEventListener("submit", () => showWaiting(0));
