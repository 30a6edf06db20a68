// Speaks to screen readers, in the order that things happened.

const KEPT = 12;
const region = document.getElementById("announcer");

export function announce(text) {
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (region.children.length > KEPT) region.firstElementChild.remove();
}
