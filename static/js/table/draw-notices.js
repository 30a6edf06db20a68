// Draws the notices beside the game, such as a proposal to pause, and reads out each new one.

import { render } from "../../vendor/lit-html/lit-html.js";
import { announce, element } from "./page.js";
import { html, icon, nothing, repeat } from "./parts.js";

let shown = new Set();

/** Each is `{key, tone, symbol, text, actions}`. Those that are null are left out. */
export function drawNotices(candidates) {
  const notices = candidates.filter(Boolean);
  for (const { key, text } of notices) if (!shown.has(key)) announce(text);
  shown = new Set(notices.map(({ key }) => key));
  render(
    repeat(notices, ({ key }) => key, notice),
    element("notices"),
  );
}

function notice({ tone, symbol, text, actions = [] }) {
  return html`
    <div class="notice ${tone}">
      ${icon(symbol)}
      <div>
        <p>${text}</p>
        ${actions.some(Boolean) ? html`<div class="cluster">${actions.map((action) => action || nothing)}</div>` : nothing}
      </div>
    </div>`;
}

export const button = (label, act, kind = "") =>
  html`<button type="button" class="button small ${kind}" @click=${act}>${label}</button>`;
