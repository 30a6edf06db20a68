// The board, with the viewer's home at the bottom right. Tab visits the places that can be chosen,
// and the arrow keys visit them all.

import { classMap, disc, gettext, html, moving, ngettext, nothing } from "../../js/kit/kit.js";
import { cube, rolls } from "./dice.js";
import { BAR, choose, OFF, read } from "./turn.js";

const MOST_IN_A_STACK = 5;
const POINTS = Array.from({ length: 24 }, (_, index) => 24 - index);

export const colourOf = (seat) => (seat === 0 ? "light" : "dark");
export const colourName = (seat) => (seat === 0 ? gettext("Light") : gettext("Dark"));

/** Columns run from 1 at the left. The bar is column 7. */
function columnOf(point) {
  const fromLeft = point > 12 ? point - 12 : 13 - point;
  return fromLeft + Number(fromLeft > 6);
}

export function board(table, turn) {
  const { own, other } = turn.board;
  const far = 1 - turn.near;
  return html`
    <div class="gammon-board" role="group" aria-label=${gettext("Board")} data-takes-focus tabindex="-1" @keydown=${step}>
      ${POINTS.map((point) => html`<span class="gammon-number ${point > 12 ? "is-far" : ""}" style="grid-column: ${columnOf(point)}" aria-hidden="true">${point}</span>`)}
      <div class="gammon-felt"></div>
      <div class="gammon-felt is-home"></div>
      <div class="gammon-tray is-far" role="img" aria-label=${takenOff(far, other[OFF])}>${borneOff(far, other[OFF])}</div>
      ${place(table, turn, BAR, "gammon-bar", stack(turn.near, BAR, own[BAR]))}
      ${POINTS.map((number) => point(table, turn, number))}
      ${place(table, turn, OFF, "gammon-tray", borneOff(turn.near, own[OFF]))}
      <div class="gammon-bar is-far" role="img" aria-label=${onTheBar(far, other[BAR])}>${stack(far, BAR, other[BAR], hitLast(table, far))}</div>
      ${rolls(table, turn)} ${cube(table, turn)}
    </div>`;
}

/** The hops to mark: those of the turn being made, or else of the last, in the viewer's numbers. */
function markedHops({ game }, turn) {
  if (turn.made.length) return turn.made;
  const { seat, hops } = game.last_turn ?? { hops: [] };
  const seen = (at) => (seat === turn.near ? at : BAR - at);
  return hops.map(read).map(({ from, to }) => ({ from: seen(from), to: seen(to) }));
}

function hitLast({ game, before }, seat) {
  return before ? Math.max(0, game.players[seat].bar - before.players[seat].bar) : 0;
}

function point(table, turn, number) {
  const { own, other } = turn.board;
  const seat = own[number] ? turn.near : 1 - turn.near;
  const hops = markedHops(table, turn);
  const count = (end) => hops.filter((hop) => hop[end] === number).length;
  const gained = count("to") - count("from");
  const checkers = stack(seat, number, own[number] || other[BAR - number], gained);
  const kind = `gammon-point ${number > 12 ? "is-far" : ""} ${number % 2 ? "is-odd" : ""}`;
  return place(table, turn, number, kind, checkers);
}

/** Checkers are alike, so one that appears here slides from where another has gone. */
const piece = (seat, at, index) =>
  moving({ id: `${seat} ${at} ${index}`, kind: colourOf(seat), sound: "wood" });

/** `gained` checkers have just come. If it is below zero, so many have just gone. */
function stack(seat, at, count, gained = 0) {
  const gone = Math.min(Math.max(0, -gained), MOST_IN_A_STACK - count);
  const checker = (_, index) => {
    const text = count > MOST_IN_A_STACK && index === count - 1 ? count : nothing;
    return html`<span class="gammon-checker ${index >= count - gained && text === nothing ? "is-new" : ""}" ${piece(seat, at, index)}>${disc(colourOf(seat), { text })}</span>`;
  };
  return html`${Array.from({ length: count }, checker)}${Array.from({ length: gone }, () => html`<span class="gammon-gone"></span>`)}`;
}

const borneOff = (seat, count) =>
  Array.from(
    { length: count },
    (_, index) =>
      html`<span class="gammon-edge" data-seat=${seat} ${piece(seat, OFF, index)}></span>`,
  );

function place(table, turn, at, kind, content) {
  const { edit, draft } = table;
  const isSource = turn.sources.has(at);
  const isTarget = turn.targets.has(at);
  const canBeChosen = isSource || (isTarget && turn.chosen !== null);
  const classes = {
    "is-source": isSource && turn.chosen === null,
    "is-chosen": at === turn.chosen,
    "is-target": isTarget,
    "is-hinted": at === (turn.chosen === null ? turn.hinted?.from : turn.hinted?.to),
  };
  const show = () => isSource && draft.pointed !== at && edit({ pointed: at });
  const leave = () => draft.pointed === at && edit({ pointed: null });
  const isStart = turn.sources.size === 0 && at === 24;
  return html`
    <button type="button" class=${classMap({ ...classesOf(kind), ...classes })} data-place=${at}
      style=${at > OFF && at < BAR ? `grid-column: ${columnOf(at)}` : nothing}
      tabindex=${canBeChosen || isStart ? 0 : -1} aria-disabled=${!canBeChosen}
      aria-pressed=${isSource ? at === turn.chosen : nothing} aria-label=${label(turn, at)}
      @pointerenter=${show} @focus=${show} @pointerleave=${leave} @blur=${leave}
      @click=${() => table.yourMove && choose(table, turn, at)}>${content}</button>`;
}

const classesOf = (names) => Object.fromEntries(names.match(/\S+/g).map((name) => [name, true]));

function label(turn, at) {
  const what = description(turn, at);
  if (turn.chosen === null || !turn.targets.has(at)) return what;
  return at === OFF ? gettext("Bear it off") : gettext("Move to %(place)s", { place: what });
}

/** Each place that has any of the viewer's checkers, from the farthest. */
export const checkersInWords = (turn) =>
  [BAR, ...POINTS, OFF].filter((at) => turn.board.own[at]).map((at) => description(turn, at));

function description({ board: { own, other }, near }, at) {
  if (at === BAR) return onTheBar(near, own[BAR]);
  if (at === OFF) return takenOff(near, own[OFF]);
  const count = own[at] || other[BAR - at];
  if (!count) return gettext("point %(point)s, empty", { point: at });
  return ngettext(
    "point %(point)s, %(count)s checker, %(colour)s",
    "point %(point)s, %(count)s checkers, %(colour)s",
    count,
    { point: at, colour: colourName(own[at] ? near : 1 - near) },
  );
}

const onTheBar = (seat, count) =>
  gettext("%(colour)s on the bar: %(count)s", { colour: colourName(seat), count });
const takenOff = (seat, count) =>
  gettext("%(colour)s borne off: %(count)s", { colour: colourName(seat), count });

/** Left and right follow the row as it is drawn, and up and down cross to the other row. */
function step(event) {
  const at = Number(event.target.dataset.place);
  const rightward = at > 12 ? 1 : -1;
  const across = BAR - at;
  const next = {
    ArrowRight: at + rightward,
    ArrowLeft: at - rightward,
    ArrowUp: across,
    ArrowDown: across,
  }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  event.currentTarget.querySelector(`[data-place="${next}"]`)?.focus();
}
