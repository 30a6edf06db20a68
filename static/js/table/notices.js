// Draws what the table has to tell or ask the viewer, and reads out what is new.

import { render } from "../../vendor/lit-html/lit-html.js";
import { announce } from "./announcer.js";
import { html, icon, nothing, repeat } from "./parts.js";

const root = document.getElementById("notices");
let shown = new Set();

/** Each is `{key, tone, symbol, text, actions}`. Those that are null are left out. */
export function drawNotices(candidates) {
  const notices = candidates.filter(Boolean);
  for (const { key, text } of notices) if (!shown.has(key)) announce(text);
  shown = new Set(notices.map(({ key }) => key));
  render(
    repeat(notices, ({ key }) => key, notice),
    root,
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
