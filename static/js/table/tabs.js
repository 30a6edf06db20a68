// Switches between the log and the chat. While the chat is hidden, its tab counts new messages.

import { hear } from "./connection.js";
import { element } from "./page.js";

const panelOf = (tab) => element(tab.getAttribute("aria-controls"));

export function setUpTabs() {
  const tabs = [...document.querySelectorAll(".table-talk > .tabs > button")];
  const unread = element("unread");
  for (const chosen of tabs) {
    chosen.addEventListener("click", () => {
      for (const tab of tabs) {
        if (tab === chosen) tab.setAttribute("aria-current", "true");
        else tab.removeAttribute("aria-current");
        panelOf(tab).hidden = tab !== chosen;
      }
      if (chosen.contains(unread)) Object.assign(unread, { hidden: true, textContent: "" });
    });
  }
  hear("chat", () => {
    if (!unread || !panelOf(unread.closest("button")).hidden) return;
    Object.assign(unread, { hidden: false, textContent: Number(unread.textContent) + 1 });
  });
}
