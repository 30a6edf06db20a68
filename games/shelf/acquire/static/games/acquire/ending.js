// Who would win now, and who did.

import { gettext, html, listed, money, ngettext } from "../../js/kit/kit.js";

/** Each seat's net worth if the viewer bought `cart` and the game ended. */
function worthsAfter(game, cart) {
  // A share is sold at the end for what it costs now, so only the bonuses change.
  const worths = game.players.map(({ worth }) => worth);
  for (const key of new Set(cart)) {
    const paid = game.would_pay[key];
    const count = cart.filter((bought) => bought === key).length;
    for (const seat of worths.keys()) worths[seat] += paid[count][seat] - paid[0][seat];
  }
  return worths;
}

/** `cart` is what the viewer is about to buy. Empty if the table's options hide who would win. */
export function whoWouldWin({ game, names, you, zombies }, cart = []) {
  if (game.players.some(({ worth }) => worth === null)) return "";
  // The bank's draw is unknown until a chain pays, so no preview can count it.
  if (game.bank_competes) return gettext("The bank’s draws will decide the last bonuses.");
  const worths = worthsAfter(game, cart);
  const seats = [...names.keys()].filter((seat) => !zombies[seat]);
  const best = Math.max(...seats.map((seat) => worths[seat]));
  const winners = seats.filter((seat) => worths[seat] === best);
  const facts = { winners: listed(winners.map((seat) => names[seat])), worth: money(best) };
  const isYours = winners.length === 1 && winners[0] === you;
  if (cart.length) {
    return isYours
      ? gettext("With your cart, you would win with %(worth)s.", facts)
      : ngettext(
          "With your cart, %(winners)s would win with %(worth)s.",
          "With your cart, %(winners)s would share the win with %(worth)s.",
          winners.length,
          facts,
        );
  }
  if (isYours) return gettext("As things stand, you would win with %(worth)s.", facts);
  return ngettext(
    "As things stand, %(winners)s would win with %(worth)s.",
    "As things stand, %(winners)s would share the win with %(worth)s.",
    winners.length,
    facts,
  );
}

export function standings({ game, names, you }) {
  const worths = game.players.map(({ worth }) => worth);
  const seats = [...names.keys()].sort((one, other) => worths[other] - worths[one]);
  return html`
    <h2>${game.phase === "over" ? gettext("Final fortunes") : gettext("Net worth when the game stopped")}</h2>
    <ol class="standings">
      ${seats.map(
        (seat) => html`
        <li class=${seat === you ? "is-you" : ""} style="--share: ${(worths[seat] / worths[seats[0]]).toFixed(3)}">
          <span>${names[seat]}</span><b class="number">${money(worths[seat])}</b>
        </li>`,
      )}
    </ol>`;
}
