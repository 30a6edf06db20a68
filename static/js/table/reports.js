// Links that report a player, or one of their moves, to the moderators.

import { gettext, html, icon, nothing } from "./parts.js";

const { reportUrl, viewer } = document.getElementById("table").dataset;

/** Nothing for a visitor, for oneself, or for a computer player. It opens beside the game. */
export function reportLink(view, seat, version = null) {
  const { name, member } = view.seats[seat] ?? {};
  if (!reportUrl || !member || String(member) === viewer) return nothing;
  const query = new URLSearchParams({
    player: name,
    table: view.id,
    ...(version === null ? {} : { move: version }),
  });
  const label =
    version === null
      ? gettext("Report %(name)s", { name })
      : gettext("Report move %(version)s, by %(name)s", { version, name });
  return html`<a class="report-link" href="${reportUrl}?${query}" target="_blank" title=${label} aria-label=${label}>${icon("flag")}</a>`;
}
