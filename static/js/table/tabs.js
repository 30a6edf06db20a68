// Switches between the log and the panels beside it, such as the chat.

import { element } from "./page.js";

const panelOf = (tab) => element(tab.getAttribute("aria-controls"));

export function setUpTabs() {
  const tabs = [...document.querySelectorAll(".table-talk > .tabs > button")];
  for (const chosen of tabs) {
    chosen.addEventListener("click", () => {
      for (const tab of tabs) {
        if (tab === chosen) tab.setAttribute("aria-current", "true");
        else tab.removeAttribute("aria-current");
        panelOf(tab).hidden = tab !== chosen;
      }
    });
  }
}
