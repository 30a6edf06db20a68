// The table of a game that has no browser code: its view as it comes, and a button for each move.

import { gettext, html, icon, nothing } from "../parts.js";
import { facts, inWords, title } from "./values.js";

export function prompt({ yourMove, mayMove }) {
  if (mayMove && !yourMove) return gettext("You may still move, while the game waits for others.");
  return yourMove
    ? gettext("Your turn: choose a move.")
    : gettext("The game is waiting for another player.");
}

/** A view names players by their seats' numbers. */
export const seatNote = (_, seat) => gettext("Seat %(number)s", { number: seat });

/** Its note is no score, but a view may have some. */
export const scoreInWords = ({ game }, seat) => game?.scores && inWords(game.scores[seat]);

export function draw(table) {
  const { game, views, names, mayMove } = table;
  return html`
    <div class="plain">
      <section class="plain-view card" tabindex="0" aria-label=${gettext("The position")}>
        ${facts(shown(game))}
        ${views?.map((view, seat) => ownPart(names[seat], shown(view), game))}
      </section>
      <section class="plain-moves card" data-takes-focus tabindex="-1" aria-label=${gettext("Your moves")}>
        ${mayMove ? chooser(table) : waiting(table)}
      </section>
    </div>`;
}

/** BaseGame adds these for the computer player. */
const shown = (view) =>
  Object.entries(view ?? {}).filter(([key]) => key !== "legal_moves" && !key.startsWith("_"));

/** In a replay: what one seat saw that a spectator did not. */
function ownPart(name, entries, game) {
  const own = entries.filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(game[key]));
  return own.length ? html`<h2>${name}</h2>${facts(own)}` : nothing;
}

function waiting({ you, playing, news }) {
  return html`
    ${news.map((line) => html`<p>${line}</p>`)}
    ${playing && you !== null ? html`<p class="muted">${gettext("Your moves will appear here.")}</p>` : nothing}`;
}

const MOST_AT_ONCE = 24;

const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
const fits = (move, fields) => Object.entries(fields).every(([key, to]) => same(move[key], to));

function labelOf({ type, ...fields }) {
  const kind = type === undefined ? "" : title(inWords(type));
  const rest = Object.keys(fields).length ? inWords(fields) : "";
  return kind && rest
    ? gettext("%(kind)s: %(rest)s", { kind, rest })
    : kind || rest || gettext("Go on");
}

/** The legal moves as buttons. When there are many, the player settles one field at a time. */
function chooser(table) {
  const { moves, draft, edit } = table;
  if (!moves) return html`<p class="muted">${gettext("Your moves will appear here.")}</p>`;
  const settled = draft.settled ?? {};
  const left = moves.filter((move) => fits(move, settled));
  const field = left.length > MOST_AT_ONCE ? dividingField(left) : null;
  return html`
    <h2>${field ? title(field) : gettext("Your moves")}</h2>
    <div class="plain-buttons">
      ${field ? valuesOf(left, field).map((value) => narrowing(table, field, value)) : left.map((move) => moveButton(table, move))}
    </div>
    ${
      Object.keys(settled).length
        ? html`<button type="button" class="button quiet" @click=${() => edit({ settled: {} })}>${icon("undo")}${gettext("All moves")}</button>`
        : nothing
    }`;
}

function valuesOf(moves, field) {
  const values = new Set(moves.map((move) => JSON.stringify(move[field] ?? null)));
  return [...values].map((value) => JSON.parse(value));
}

/** The first field that sorts the moves into groups. With none, they can only be listed. */
function dividingField(moves) {
  return [...new Set(moves.flatMap(Object.keys))].find((field) => {
    const count = valuesOf(moves, field).length;
    return count > 1 && count < moves.length;
  });
}

function narrowing({ draft, edit }, field, value) {
  const settle = () => edit({ settled: { ...draft.settled, [field]: value } });
  return html`<button type="button" class="button" @click=${settle}>${inWords(value)}${icon("chevron-right")}</button>`;
}

function moveButton({ move, pending, hint }, choice) {
  const isMarked = pending ? same(pending, choice) : hint && fits(choice, hint);
  return html`
    <button type="button" class="button plain-move ${isMarked ? "brass" : ""}" aria-disabled=${Boolean(pending)}
      @click=${() => move(choice)}>${labelOf(choice)}</button>`;
}
