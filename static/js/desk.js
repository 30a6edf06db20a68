// The moderators' desk. A key works the control that names it in aria-keyshortcuts, and single
// keys can be turned off.

import "./site/decisions.js";

const SETTING = "desk-shortcuts";
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=number])";
const toggle = document.querySelector("[data-shortcuts]");
const areOn = () => localStorage.getItem(SETTING) !== "off";

function showSetting() {
  document.body.classList.toggle("no-shortcuts", !areOn());
  if (toggle) toggle.checked = areOn();
}

function step(by) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const next = rows.indexOf(document.activeElement) + by;
  rows[Math.max(0, Math.min(next, rows.length - 1))]?.focus();
}

function work(control) {
  control.focus();
  if (control.matches(".pane")) return;
  control.click();
  // The number can be typed straight after the key: S, 1, 4 is a suspension of 14 days.
  const amount = control.checked && control.closest("div").querySelector("input[type=number]");
  if (!amount) return;
  amount.focus();
  amount.select();
}

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey, altKey, repeat } = event;
  const key = event.key?.toLowerCase();
  if (document.querySelector("dialog[open]") || altKey) return;
  if (ctrlKey || metaKey) {
    if (key === "enter" && !repeat)
      document.querySelector("[aria-keyshortcuts='Control+Enter']")?.click();
    return;
  }
  if (target.matches(TYPED_IN)) {
    if (key === "escape") target.blur();
    return;
  }
  if (!areOn() || !/^[a-z]$/.test(key)) return;
  event.preventDefault();
  if (key === "j" || key === "k") return step(key === "j" ? 1 : -1);
  if (key === "e") return document.querySelector(".decision textarea")?.focus();
  const control = document.querySelector(`[aria-keyshortcuts="${key}"]`);
  if (control && !repeat) work(control);
});

toggle?.addEventListener("change", () => {
  localStorage.setItem(SETTING, toggle.checked ? "on" : "off");
  showSetting();
});
showSetting();

/** Opens each transcript at what was reported, or else at the member's last line, or at its end. */
function showReported(root) {
  for (const pane of root.querySelectorAll(".transcript")) {
    const line = pane.querySelector(".reported") ?? [...pane.querySelectorAll(".theirs")].at(-1);
    pane.scrollTop = line
      ? line.offsetTop - (pane.clientHeight - line.offsetHeight) / 2
      : pane.scrollHeight;
  }
}

showReported(document);
document.addEventListener(
  "htmx:afterSwap",
  ({ target }) => target.id === "game" && showReported(target),
);

// Claiming and releasing keep the queue's filters.
document.getElementById("claims")?.addEventListener("submit", ({ submitter }) => {
  submitter.formAction = new URL(submitter.formAction).pathname + location.search;
});
