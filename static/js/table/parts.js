// All that a game's folder needs to import. See docs/adding-a-game.md.

import { html } from "../../vendor/lit-html/lit-html.js";

export { classMap } from "../../vendor/lit-html/directives/class-map.js";
export { keyed } from "../../vendor/lit-html/directives/keyed.js";
export { repeat } from "../../vendor/lit-html/directives/repeat.js";
export { html, nothing, svg } from "../../vendor/lit-html/lit-html.js";
export { gettext, money, ngettext } from "../site/i18n.js";
export { confirmed } from "./questions.js";
export { isTap } from "./taps.js";

const { lang } = document.documentElement;
const SPRITE = new URL("../../img/icons.svg", import.meta.url).pathname;

/** An icon of the sprite, for a lit-html template. It is decoration: put its meaning in text. */
export function icon(name) {
  return html`<svg class="icon" aria-hidden="true"><use href="${SPRITE}#${name}"></use></svg>`;
}

/** 0.5 is "50%". */
export const percent = (share) => share.toLocaleString(lang, { style: "percent" });

/** "north, east, and south" */
export const listed = (words) => new Intl.ListFormat(lang).format(words);
