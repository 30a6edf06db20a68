// All that a game's folder needs to import. See docs/adding-a-game.md.

export { classMap } from "../../vendor/lit-html/directives/class-map.js";
export { keyed } from "../../vendor/lit-html/directives/keyed.js";
export { repeat } from "../../vendor/lit-html/directives/repeat.js";
export { html, nothing, svg } from "../../vendor/lit-html/lit-html.js";
export { confirmed } from "../dialogs.js";
export { gettext, money, ngettext } from "../i18n.js";
export { icon } from "../icons.js";

const lists = new Intl.ListFormat(document.documentElement.lang);

/** "north, east, and south" */
export const listed = (words) => lists.format(words);

// Not every browser says on the click itself what made it.
let lastPointer = "mouse";
addEventListener("pointerdown", (event) => (lastPointer = event.pointerType), {
  capture: true,
  passive: true,
});

/** Whether this click came from a finger or a pen, which cannot hover to preview a move. */
export const isTap = (click) => click.detail > 0 && lastPointer !== "mouse";
