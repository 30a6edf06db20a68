// The table's page, as the server wrote it: its elements, its tabs and its voice.

const MOST_ANNOUNCED = 12;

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

/** Resolves once what has been drawn is on the screen. A hidden tab paints nothing. */
export const painted = () =>
  new Promise((resolve) => {
    const wait = () => setTimeout(resolve);
    if (document.hidden) wait();
    else requestAnimationFrame(wait);
    document.addEventListener("visibilitychange", wait, { once: true });
  });
