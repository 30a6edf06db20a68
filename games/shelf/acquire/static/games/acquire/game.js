// Acquire at the table. The view is described in docs/games.md.

import { gettext, html, listed, money, nothing } from "../../js/kit/kit.js";
import { board } from "./board.js";
import { KEYS, nameOf } from "./chains.js";
import { desk } from "./desk.js";
import { rack } from "./hand.js";
import { holdings } from "./holdings.js";
import { market } from "./market.js";
import { labelOf, SQUARES } from "./shapes.js";
import { effectSentence } from "./tiles.js";

export { decorate } from "./chains.js";
export { prompt } from "./prompts.js";

export function handInWords({ game, you }) {
  const { cash, shares } = game.players[you];
  const held = shares.flatMap((count, chain) => (count ? `${count} ${nameOf(KEYS[chain])}` : []));
  const purse = gettext("You have %(cash)s", { cash: listed([money(cash), ...held]) });
  return [...game.hand.map(effectSentence), purse].join(" ");
}

export function scoreInWords({ game }, seat) {
  const { cash, worth } = game.players[seat];
  const said = (amount) => (amount === null ? gettext("Hidden until the end") : money(amount));
  return `${gettext("Worth")} ${said(worth)}, ${gettext("Cash")} ${said(cash)}`;
}

export function draw(shown) {
  const table = shown.views ? { ...shown, game: replayed(shown) } : shown;
  return html`
    <div class="acquire ${table.views ? "is-replay" : ""}" style="--players: ${table.names.length}">
      <div class="felt kit-felt">${board(table)}${table.views ? nothing : rack(table)}</div>
      ${desk(table)}
      <div class="ledger" role="region" tabindex="0" aria-label=${gettext("Market and holdings")}>${market(table)}${holdings(table)}</div>
    </div>`;
}

/** A replay looks over the shoulder of whoever is to move, and shows all holdings, hidden or not. */
function replayed({ game, views }) {
  return { ...(views[game.to_move] ?? game), players: views.map((own, seat) => own.players[seat]) };
}

/** A last tile is left for its player to place. */
export const forcedMove = ({ game }) => (game.phase === "buy" ? game.forced : null);

export function followsSeed({ bag }, { shuffled }) {
  return shuffled(SQUARES.map(labelOf)).join() === bag.join();
}
