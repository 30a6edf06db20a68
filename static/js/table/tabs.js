// The log and the chat share one place. A hidden chat counts what the viewer has not read.

import { hear } from "./connection.js";

const tabs = [...document.querySelectorAll(".table-talk > .tabs > button")];
const unread = document.getElementById("unread");
const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

for (const chosen of tabs) {
  chosen.addEventListener("click", () => {
    for (const tab of tabs) {
      tab.ariaCurrent = tab === chosen ? "true" : null;
      panelOf(tab).hidden = tab !== chosen;
    }
    if (chosen.contains(unread)) Object.assign(unread, { hidden: true, textContent: "" });
  });
}

hear("chat", () => {
  if (!unread || !panelOf(unread.closest("button")).hidden) return;
  Object.assign(unread, { hidden: false, textContent: Number(unread.textContent) + 1 });
});
