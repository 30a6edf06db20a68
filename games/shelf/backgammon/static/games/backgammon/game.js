// Backgammon's table: the board, and the buttons under it.

import {
  confirmed,
  disc,
  figure,
  gettext,
  html,
  icon,
  ngettext,
  nothing,
} from "../../js/kit/kit.js";
import { board, checkersInWords, colourName, colourOf } from "./board.js";
import { rollOf } from "./dice.js";
import { BAR, send, turnAt, undo } from "./turn.js";

export function prompt({ game, names, yourMove }) {
  const params = {
    name: names[game.to_move],
    doubler: names[game.turn],
    roll: game.dice && rollOf(game.dice),
    value: 2 * game.cube?.value,
  };
  if (game.phase === "move") {
    return yourMove
      ? gettext("Your turn: play %(roll)s.", params)
      : gettext("%(name)s must play %(roll)s.", params);
  }
  if (game.phase === "roll") {
    return yourMove
      ? gettext("Your turn: roll, or double first.")
      : gettext("%(name)s must roll or double.", params);
  }
  return yourMove
    ? gettext("%(doubler)s doubles to %(value)s: take it or drop it.", params)
    : gettext("%(name)s must take or drop a double to %(value)s.", params);
}

export function seatNote({ game }, seat) {
  const { pips, score } = game.players[seat];
  return [
    html`<span role="img" aria-label=${colourName(seat)}>${disc(colourOf(seat))}</span>`,
    figure(gettext("Steps"), pips),
    figure(gettext("Score"), score < game.match_to ? `${score}/${game.match_to}` : score),
  ];
}

export function handInWords(table) {
  const { dice } = table.game;
  const roll = dice ? [gettext("Dice: %(roll)s", { roll: rollOf(dice) })] : [];
  return [...roll, ...checkersInWords(turnAt(table))].join(". ");
}

export const followsSeed = ({ rolls }, { roll }) =>
  rolls.every((rolled, n) => rolled === `${roll(`${n}:0`)}-${roll(`${n}:1`)}`);

export function draw(table) {
  const turn = turnAt(table);
  return html`
    <div class="gammon">
      ${board(table, turn)}
      <div class="gammon-desk">
        <p><b>${match(table.game)}</b> <span class="gammon-note">${note(table, turn)}</span></p>
        <div class="gammon-actions">${table.yourMove ? actions(table, turn) : nothing}</div>
      </div>
    </div>`;
}

function match(game) {
  const params = { n: game.games.length + (game.phase === "over" ? 0 : 1) };
  if (game.crawford) return gettext("Game %(n)s: the Crawford game, with no doubling", params);
  return ngettext(
    "Game %(n)s, for %(count)s point",
    "Game %(n)s, for %(count)s points",
    game.cube?.value ?? 1,
    params,
  );
}

function note(table, turn) {
  const { game, names, yourMove } = table;
  if (yourMove && game.phase === "answer") {
    return gettext("Take it to play on for %(more)s points, or drop it and lose %(now)s now.", {
      more: 2 * game.cube.value,
      now: game.cube.value,
    });
  }
  if (turn.isComplete) return gettext("Your move is ready. End your turn, or undo it.");
  if (turn.chosen !== null) return gettext("Choose where it goes.");
  if (turn.made.length) return gettext("Choose a checker to move.");
  if (game.games.length && (game.turns < 2 || game.phase === "over")) return lastGame(table);
  const last = game.last_turn;
  if (last && !last.hops.length) {
    const params = { name: names[last.seat], roll: rollOf(last.dice) };
    return gettext("%(name)s rolled %(roll)s and could not move.", params);
  }
  if (turn.sources.has(BAR)) return gettext("Bring your checker in from the bar.");
  return turn.sources.size ? gettext("Choose a checker to move.") : nothing;
}

function lastGame({ game, names }) {
  const { winner, points, ending } = game.games.at(-1);
  const params = {
    name: names[winner],
    n: game.games.length,
    points: ngettext("%(count)s point", "%(count)s points", points),
  };
  return {
    single: gettext("%(name)s won game %(n)s, for %(points)s.", params),
    dropped: gettext("%(name)s won game %(n)s with a dropped double, for %(points)s.", params),
    gammon: gettext("%(name)s won game %(n)s with a gammon, for %(points)s.", params),
    backgammon: gettext("%(name)s won game %(n)s with a backgammon, for %(points)s.", params),
  }[ending];
}

function actions(table, turn) {
  const { game, move, pending, hint, isLesson } = table;
  const button = (type, label, press, { isMain = false, isReady = true } = {}) => html`
    <button type="button" class="button ${(hint ? hint.type === type : isMain) ? "brass" : ""}" data-action=${type}
      aria-disabled=${!isReady || Boolean(pending)} @click=${() => isReady && !pending && press()}>${label}</button>`;
  const asked = (type, question, label) => async () => {
    if (isLesson || (await confirmed(question, label))) move({ type });
  };
  if (game.phase === "move") {
    return html`
      ${button("undo", html`${icon("undo")}${gettext("Undo")}`, () => undo(table, turn), { isReady: turn.made.length > 0 })}
      ${button("move", gettext("End my turn"), () => send(table, turn), { isMain: true, isReady: Boolean(turn.isComplete) })}`;
  }
  const value = 2 * game.cube.value;
  if (game.phase === "roll") {
    const label = gettext("Double to %(value)s", { value });
    const question = gettext("Double the value of this game to %(value)s points?", { value });
    return html`
      ${button("double", label, asked("double", question, label))}
      ${button("roll", html`${icon("dice")}${gettext("Roll")}`, () => move({ type: "roll" }), { isMain: true })}`;
  }
  const drop = gettext("Drop the double");
  return html`
    ${button("drop", drop, asked("drop", gettext("Give up this game?"), drop))}
    ${button("take", gettext("Take the double"), () => move({ type: "take" }), { isMain: true })}`;
}
