// The part of the table's menu that depends on the game's state.

import { gettext, html, icon, nothing } from "./parts.js";
import { abandon, concede, leave, request } from "./requests.js";
import { ownSeat } from "./turns.js";

const item = (name, label, act) =>
  html`<button type="button" @click=${act}>${icon(name)}${label}</button>`;

export function menu(view) {
  if (!ownSeat(view)) return nothing;
  const alone = view.seats.filter((seat) => seat.member && seat.status !== "zombie").length === 1;
  return html`
    <hr>
    ${view.paused ? nothing : item("pause", alone ? gettext("Pause") : gettext("Propose a pause"), () => request("pause"))}
    ${item("close", alone ? gettext("Abandon the game") : gettext("Propose to abandon"), () => abandon(view))}
    ${view.can_concede ? item("flag", gettext("Concede"), concede) : nothing}
    ${item("leave", gettext("Leave the game"), () => leave(view))}`;
}
