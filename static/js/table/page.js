// The table's page, as the server wrote it: its elements, its tabs and its voice.

const MOST_ANNOUNCED = 12;
const LONGEST_PAINT_MS = 500;

export const element = (id) => document.getElementById(id);

/** The value that a template wrote with `json_script`. */
export const embedded = (id) => JSON.parse(element(id).textContent);

/** Speaks to screen readers, in the order that things happened. */
export function announce(text) {
  const region = element("announcer");
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (region.children.length > MOST_ANNOUNCED) region.firstElementChild.remove();
}

/** Shows the log, or one of the panels beside it, such as the chat. */
export function showPanel(id) {
  for (const tab of document.querySelectorAll(".table-talk > .tabs > button")) {
    const panel = element(tab.getAttribute("aria-controls"));
    panel.hidden = panel.id !== id;
    if (panel.hidden) tab.removeAttribute("aria-current");
    else tab.setAttribute("aria-current", "true");
  }
}

/** Resolves once what has been drawn is on the screen. A tab that is out of sight paints nothing. */
export const painted = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    requestAnimationFrame(() => port2.postMessage(null));
    setTimeout(resolve, LONGEST_PAINT_MS);
  });
