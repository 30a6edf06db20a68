// Allotments' table: a plot on a village green, with the market, the show and the neighbours.

import { gettext, html, listed, ngettext } from "../../js/kit/kit.js";
import { sprites } from "./art.js";
import { bench, packetName } from "./bench.js";
import { optionsIn, planOf } from "./draft.js";
import { grownBy, ownPlot } from "./plot.js";
import { calendar, market, neighbours, seasonOf, show } from "./village.js";

const MOST_NAMED = 3;

export const decision = ({ game }) => `${game.week} ${game.phase}`;

export const forcedMove = ({ game }) =>
  optionsIn(game).find(({ move }) => move.type === "rest")?.move;

export function prompt({ game, names, yourMove }) {
  if (yourMove) {
    return game.phase === "market"
      ? gettext("Market day: sell crops, or keep them for the show.")
      : gettext("Choose a packet, and plant it.");
  }
  const waiting = names.filter((_, seat) => !game.players[seat].has_chosen);
  return waiting.length > MOST_NAMED
    ? gettext("%(n)s players are still choosing.", { n: waiting.length })
    : ngettext("%(names)s is still choosing.", "%(names)s are still choosing.", waiting.length, {
        names: listed(waiting),
      });
}

export function handInWords(table) {
  const { game, you } = table;
  const packets = game.phase === "planting" ? game.packets[0].map(packetName) : [];
  const plot = gettext("Your plot: %(plants)s.", { plants: grownBy(table, you) });
  return [...packets, plot].join(". ");
}

export const scoreInWords = ({ game }, seat) => `${gettext("Coins")} ${game.players[seat].coins}`;

export function draw(table) {
  const plan = planOf(table);
  return html`
    <div class="allot" data-season=${seasonOf(table.game)} data-phase=${table.game.phase}>
      ${sprites}${calendar(table)}${market(table, plan)}${show(table, plan)}
      <div class="allot-ground">${ownPlot(table, plan)}</div>
      ${bench(table, plan)}${neighbours(table)}
    </div>`;
}
