// The table of a game that has no browser code: its view as it comes, and a button for each move.

import { gettext, html, nothing } from "../parts.js";
import { chooser } from "./moves.js";
import { facts, inWords } from "./values.js";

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
