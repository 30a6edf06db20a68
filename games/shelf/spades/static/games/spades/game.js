// The table of Spades: the kit's table of rounds, with nils, and with scores by side.

import {
  lastCard,
  roundDecision,
  roundPrompt,
  roundTable,
  tricksTaken,
} from "../../js/kit/bidding.js";
import {
  figure,
  followsDecks,
  gettext,
  html,
  listed,
  nothing,
  scoreSheet,
  signed,
} from "../../js/kit/kit.js";

const NIL = 0;

export const decision = roundDecision;
export const followsSeed = followsDecks;
export const forcedMove = lastCard;

/** The side that is nearest on the screen comes first. */
const sidesAt = ({ viewpoint }) => [viewpoint % 2, 1 - (viewpoint % 2)];

function nameOf({ names, you }, side) {
  if (you === null) return listed([names[side], names[side + 2]]);
  return side === you % 2 ? gettext("We") : gettext("They");
}

export function seatNote(table, seat) {
  const { bid, taken } = table.game.players[seat];
  if (bid !== NIL) return tricksTaken(table, seat);
  return taken
    ? figure(gettext("Failed nil"), taken, { tone: "bad" })
    : figure(gettext("Bid"), gettext("Nil"), { tone: "good" });
}

export function scoreInWords(table, seat) {
  const { players, sides } = table.game;
  return [
    seatNote(table, seat),
    figure(gettext("Total"), players[seat].total),
    figure(gettext("Bags"), sides[seat % 2].bags),
  ];
}

export function prompt(table) {
  const { game, names, you, yourMove } = table;
  if (yourMove && game.phase === "bid") {
    const partner = (you + 2) % 4;
    const [name, { bid }] = [names[partner], game.players[partner]];
    if (bid === NIL) return gettext("Your turn to bid. Your partner, %(name)s, bid nil.", { name });
    if (bid)
      return gettext("Your turn to bid. Your partner, %(name)s, bid %(bid)s.", { name, bid });
  }
  const isLead = yourMove && game.phase === "play" && !game.trick.cards.length;
  const isLimited = isLead && game.hand.playable.length < game.hand.cards.length;
  return isLimited ? gettext("Your turn: lead any card but a spade.") : roundPrompt(table);
}

/** A side's score, and how its bid is going. */
function standing(table, side) {
  const { phase, players, sides } = table.game;
  const { bid, tricks, bags } = sides[side];
  const left = Math.max(...players.map(({ cards }) => cards));
  const tone = tricks >= bid ? "good" : tricks + left < bid ? "bad" : undefined;
  return html`
    <p>${figure(nameOf(table, side), players[side].total)}${figure(gettext("Bags"), bags)}</p>
    ${phase === "play" ? html`<p>${figure(gettext("Tricks"), `${tricks}/${bid}`, { tone })}</p>` : nothing}`;
}

function summary(table) {
  const { game, you } = table;
  const { bids, tricks, points } = game.rounds.at(-1);
  const both = (figures, side) => `${figures[side]} + ${figures[side + 2]}`;
  const written = bids.map((bid) => bid || gettext("Nil"));
  return {
    columns: [gettext("Bid"), gettext("Tricks"), gettext("Points"), gettext("Total")],
    rows: sidesAt(table).map((side) => ({
      label: nameOf(table, side),
      cells: [
        both(written, side),
        both(tricks, side),
        signed(points[side]),
        game.players[side].total,
      ],
      isYou: you !== null && side === you % 2,
    })),
  };
}

function sheet(table) {
  const { game, you } = table;
  const sides = sidesAt(table);
  return scoreSheet({
    note: gettext("Played to %(limit)s. Every tenth bag costs 100.", { limit: game.options.limit }),
    columns: sides.map((side) => nameOf(table, side)),
    own: you === null ? null : sides.indexOf(you % 2),
    rows: game.rounds.map(({ points }, done) => ({
      label: done + 1,
      cells: sides.map((side) => signed(points[side])),
    })),
    total: sides.map((side) => game.players[side].total),
  });
}

export function draw(table) {
  const bidOption = (bid) => ({
    text: bid === NIL ? gettext("Nil") : undefined,
    barred: !table.game.hand.bids.includes(bid) && gettext("Your side may bid 13 at most."),
  });
  const corners = sidesAt(table).map((side) => standing(table, side));
  return roundTable(table, { corners, sheet: sheet(table), summary, bidOption });
}
