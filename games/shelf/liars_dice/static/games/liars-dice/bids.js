// A bid, in words, as a picture, and with its odds.

import { die, gettext, html, ngettext, percent } from "../../js/kit/kit.js";

export const countsAs = (game, value, face) =>
  Boolean(face) && game.counting[face - 1].includes(value);

export const spoken = ({ count, face }) =>
  [
    ngettext("%(count)s one", "%(count)s ones", count),
    ngettext("%(count)s two", "%(count)s twos", count),
    ngettext("%(count)s three", "%(count)s threes", count),
    ngettext("%(count)s four", "%(count)s fours", count),
    ngettext("%(count)s five", "%(count)s fives", count),
    ngettext("%(count)s six", "%(count)s sixes", count),
  ][face - 1];

export const pictured = (bid) =>
  html`<span class="liars-picture number" role="img" aria-label=${spoken(bid)}>${bid.count}<small>×</small>${die(bid.face)}</span>`;

/** The server works the odds out from the viewer's own dice. */
export const chanceOf = (game, { count, face }) => game.odds[face - 1][count];

export function likelihood(game, bid) {
  const chance = chanceOf(game, bid);
  if (chance === 100) return gettext("Sure to be true");
  if (chance === 0) return gettext("Cannot be true");
  return gettext("%(percent)s likely", { percent: percent(chance / 100) });
}

export const odds = (game, bid) => html`
  <p class="liars-odds">
    <span class="liars-meter" style="--chance: ${chanceOf(game, bid)}%"></span>
    <span><strong>${likelihood(game, bid)}</strong><br>${game.hand.length ? gettext("going by your dice") : ""}</span>
  </p>`;
