// Speaks to screen readers, in the order that things happened.

import { element } from "./page.js";

const KEPT = 12;

export function announce(text) {
  const region = element("announcer");
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (region.children.length > KEPT) region.firstElementChild.remove();
}
