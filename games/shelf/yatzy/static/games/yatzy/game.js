// Yatzy's table: the score sheet, and the dice on a felt.

import { dice, felt, figure, gettext, html, icon, ngettext, nothing } from "../../js/kit/kit.js";
import { boxName, scoring, sheets } from "./sheet.js";

export { followsDice as followsSeed } from "../../js/kit/kit.js";

const CROWD = 4; // more players than this leave little room for each

export function prompt({ game, names, yourMove }) {
  if (!yourMove) return gettext("%(name)s is throwing the dice.", { name: names[game.to_move] });
  return game.throws_left
    ? gettext("Your turn: throw again, or fill a box.")
    : gettext("Your turn: fill a box.");
}

export function seatNote({ game, names }, seat) {
  const { total } = game.players[seat];
  if (names.length > CROWD) return ngettext("%(count)s pt", "%(count)s pts", total);
  return names.length > 1 ? figure(gettext("Points"), total) : nothing;
}

/** The dice on the table, whoever threw them. */
export const handInWords = ({ game }) => `${gettext("Dice")} ${game.dice.join(", ")}`;

export const scoreInWords = ({ game }, seat) => figure(gettext("Points"), game.players[seat].total);

export const draw = (table) =>
  html`<div class="yatzy ${table.names.length > CROWD ? "is-crowded" : ""}">${sheets(table)}${felt(tray(table))}</div>`;

function tray(table) {
  const { game, draft, hint, isLesson, pending, yourMove, edit } = table;
  const mayThrow = yourMove && game.throws_left > 0;
  const advised = isLesson ? null : hint?.keep; // a learner chooses the dice by hand
  const kept = pending?.keep ?? draft.keep ?? advised ?? game.kept;
  const toggle = (place) => {
    const keep = kept.includes(place) ? kept.filter((other) => other !== place) : [...kept, place];
    if (!pending) edit({ keep, box: null });
  };
  return html`
    <div class="yatzy-tray ${game.throws_left ? "" : "is-final"}">
      <p class="yatzy-note">${note(table, kept)}</p>
      ${dice({
        values: game.dice,
        throwKey: game.to_move === null ? undefined : `${game.turn} ${game.throws_left}`,
        kept,
        hinted: hint?.keep,
        onToggle: mayThrow ? toggle : null,
      })}
      <div class="yatzy-action">${yourMove ? action(table, kept) : lastScore(table)}</div>
    </div>`;
}

function note({ game, playing, yourMove }, kept) {
  if (game.offers.yatzy) return html`<strong>${gettext("Yatzy! Five of a kind.")}</strong>`;
  if (yourMove && !game.throws_left) return gettext("That was your last throw. Choose a box.");
  if (yourMove && kept.length === game.dice.length) {
    return gettext("To keep all five dice, choose a box.");
  }
  if (yourMove) {
    return ngettext(
      "Choose dice to keep. You have %(count)s throw left.",
      "Choose dice to keep. You have %(count)s throws left.",
      game.throws_left,
    );
  }
  if (!playing || game.to_move === null) return nothing;
  return game.throws_left
    ? ngettext("%(count)s throw left", "%(count)s throws left", game.throws_left)
    : gettext("No throws left");
}

function lastScore({ game, names, you }) {
  if (!game.last) return nothing;
  const { seat, box } = game.last;
  const params = { name: names[seat], box: boxName(box), n: game.players[seat].boxes[box] };
  return seat === you
    ? gettext("You scored %(n)s in “%(box)s”.", params)
    : gettext("%(name)s scored %(n)s in “%(box)s”.", params);
}

function action({ game, draft, move, pending }, kept) {
  const button = (label, made, isReady = true) => html`
    <button type="button" class="button brass" aria-disabled=${!isReady || Boolean(pending)}
      @click=${() => isReady && move(made)}>${label}</button>`;
  if (draft.box) return button(scoring(game, draft.box), { type: "score", box: draft.box });
  const count = game.dice.length - kept.length;
  if (!game.throws_left || !count) return button(gettext("Choose a box"), null, false);
  const label = ngettext("Throw %(count)s die", "Throw %(count)s dice", count);
  return button(html`${icon("dice")}${label}`, { type: "throw", keep: [...kept].sort() });
}
