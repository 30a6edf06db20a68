// The table of Liar's Dice: the bid in the middle, and everyone's dice around it.

import { around, dice, die, gettext, html, ngettext, nothing } from "../../js/kit/kit.js";
import { bidding, chosenBid } from "./bidding.js";
import { countsAs, odds, pictured, spoken } from "./bids.js";

export { followsDice as followsSeed } from "../../js/kit/kit.js";

export function prompt(table) {
  const { game, names, yourMove } = table;
  if (yourMove && showsReveal(table)) return gettext("Your turn: go on to the next round.");
  const bid = game.bids.at(-1);
  const name = names[game.to_move];
  if (!yourMove) {
    return bid
      ? gettext("%(name)s must bid higher, or call a liar.", { name })
      : gettext("%(name)s must open the bidding.", { name });
  }
  return bid
    ? gettext("Your turn: beat %(bid)s, or call “Liar!”.", { bid: spoken(bid) })
    : gettext("Your turn: open the bidding.");
}

export const handInWords = ({ game }) => game.hand.join(", ");

export const scoreInWords = ({ game }, seat) =>
  ngettext("%(count)s die in play", "%(count)s dice in play", game.dice_left[seat]);

const bidsOf = (game, seat) => game.bids.filter((bid) => bid.seat === seat);

/** It lasts through the others' bids, so that a reveal which was put away stays away. */
export const decision = ({ game, you }) => `${game.round} ${bidsOf(game, you).length}`;

/** The next round starts at once, so a player keeps the last one in view until they move on. */
function showsReveal({ game, you, draft, views, playing }) {
  if (!game.reveal) return false;
  if (views || !playing) return game.bids.length === 0;
  if (!game.dice_left[you]) return game.bids.length < 2; // someone who watches has no button
  return !draft.hasSeenReveal && bidsOf(game, you).length === 0;
}

export function draw(table) {
  const parts = showsReveal(table) ? reveal(table) : round(table);
  return html`<div class="liars">${around(table, { corners: corners(table.game), ...parts })}</div>`;
}

function corners(game) {
  const total = game.dice_left.reduce((sum, count) => sum + count);
  return [
    game.to_move === null
      ? nothing
      : ngettext("%(count)s die in play", "%(count)s dice in play", total),
    game.wild_ones ? html`<span>${die(1)} ${gettext("is wild")}</span>` : nothing,
  ];
}

function round(table) {
  const { game, names, you, views, viewpoint, yourMove } = table;
  const last = game.bids.at(-1);
  const face = ((yourMove && chosenBid(table)) || last)?.face;
  const hidden = (seat) => Array(game.dice_left[seat]).fill(null);
  const handOf = (seat) => views?.[seat].hand ?? (seat === you ? game.hand : hidden(seat));
  const row = (seat) =>
    dice({
      id: `hand ${seat}`,
      label: handLabel(table, seat),
      values: handOf(seat),
      throwKey: game.round,
      tone: (value) => (countsAs(game, value, face) ? "lit" : null),
    });
  const said = (seat) => {
    const bid = bidsOf(game, seat).at(-1);
    return html`<span class="liars-said ${bid === last ? "is-last" : ""}">${bid && pictured(bid)}</span>`;
  };
  return {
    under: (seat) =>
      html`<div class="liars-cup">${seat === viewpoint ? nothing : row(seat)}${said(seat)}</div>`,
    centre: html`<div class="liars-middle">${last ? claim(game, names, you, last) : gettext("No bid yet. A bid counts everyone’s dice together.")}</div>`,
    near: row(viewpoint),
    action: yourMove ? bidding(table) : null,
  };
}

const handLabel = ({ names, you }, seat) =>
  seat === you ? gettext("Your dice") : gettext("The dice of %(name)s", { name: names[seat] });

const claim = (game, names, you, bid) => html`
  <p>${bid.seat === you ? gettext("You say there are at least") : gettext("%(name)s says there are at least", { name: names[bid.seat] })}</p>
  <p class="liars-bid">${pictured(bid)}</p>
  ${odds(game, bid)}`;

function reveal(table) {
  const { game, names, you, viewpoint, playing, views, edit } = table;
  const { hands, bid, challenger, found, loser } = game.reveal;
  const tone = (value) => (countsAs(game, value, bid.face) ? "lit" : "dim");
  const row = (seat) => html`
    <div class="liars-shown" style="--order: ${((seat - viewpoint + hands.length) % hands.length) / hands.length}">
      ${dice({ id: `shown ${seat}`, label: handLabel(table, seat), values: hands[seat], tone })}
    </div>`;
  const goOn = html`<button type="button" class="button brass" data-takes-focus @click=${() => edit({ hasSeenReveal: true })}>${gettext("Next round")}</button>`;
  const called = { name: names[challenger] };
  return {
    under: (seat) => html`<div class="liars-cup">${seat === viewpoint ? nothing : row(seat)}</div>`,
    centre: html`
      <div class="liars-middle liars-reveal">
        <p>${challenger === you ? gettext("You called “Liar!”") : gettext("%(name)s called “Liar!”", called)}</p>
        <dl>
          <div><dt>${gettext("The bid")}</dt><dd>${pictured(bid)}</dd></div>
          <div class="liars-late"><dt>${gettext("Found")}</dt><dd>${pictured({ count: found, face: bid.face })}</dd></div>
        </dl>
        <p class="liars-late liars-verdict">${loser === challenger ? gettext("It was true!") : gettext("It was a lie!")}</p>
        <p class="liars-late">${loss(table, loser)}</p>
      </div>`,
    near: row(viewpoint),
    action: playing && !views && game.dice_left[you] ? goOn : null,
  };
}

function loss({ game, names, you }, loser) {
  const params = { name: names[loser] };
  if (game.dice_left[loser]) {
    return loser === you ? gettext("You lose a die.") : gettext("%(name)s loses a die.", params);
  }
  return loser === you
    ? gettext("You lose your last die.")
    : gettext("%(name)s loses their last die.", params);
}
