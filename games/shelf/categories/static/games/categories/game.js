// The table of Categories: the letter, the player's paper or everyone's answers, and the scores.

import { gettext, html, ngettext, nothing, repeat, seat } from "../../js/kit/kit.js";
import { ownStrikes, sheet } from "./sheet.js";
import { paper, written } from "./writing.js";

export function prompt({ game, yourMove, waitingFor }) {
  const isWriting = game.phase === "answer";
  if (yourMove) {
    return isWriting
      ? gettext("Write answers that begin with %(letter)s.", game)
      : gettext("Tap wrong answers to strike them.");
  }
  const left = waitingFor.filter(Boolean).length;
  return isWriting
    ? ngettext("%(count)s player is still writing.", "%(count)s players are still writing.", left)
    : ngettext(
        "%(count)s player is still checking.",
        "%(count)s players are still checking.",
        left,
      );
}

export const decision = ({ game }) => `${game.round} ${game.phase}`;

export function seatNote({ game }, number) {
  const total = ngettext("%(count)s point", "%(count)s points", game.totals[number]);
  return game.points.length > 1 ? `${total} (+${game.points.at(-1)[number]})` : total;
}

export function handInWords(table) {
  const { game, isLesson } = table;
  const categories = isLesson ? lessonCategories() : game.categories;
  const lines = written(table).map((text, at) => `${categories[at]}: ${text || gettext("empty")}`);
  return [gettext("The letter %(letter)s", game), ...lines].join(". ");
}

/** A lesson has no table whose language it could take. */
const lessonCategories = () => [
  gettext("A town or city"),
  gettext("An animal"),
  gettext("A first name"),
  gettext("A country"),
  gettext("A sport"),
  gettext("A dish"),
];

let drawnDecision = null;

/** A phone is left at the foot of the last page, while the clock runs for the top of this one. */
function turnThePage(table) {
  const isNew = drawnDecision !== null && drawnDecision !== decision(table);
  drawnDecision = decision(table);
  if (isNew && (table.yourMove || table.isLesson)) requestAnimationFrame(() => scrollTo(0, 0));
}

export function draw(table) {
  const { game, names } = table;
  turnThePage(table);
  const byScore = [...names.keys()].sort((one, other) => game.totals[other] - game.totals[one]);
  const place = (number) => html`<li>${seat(table, number)}</li>`;
  return html`
    <div class="kit-felt is-crowded words-table" data-phase=${game.phase} data-size=${names.length > 10 ? "large" : "small"}>
      ${repeat([decision(table)], String, () => page(table))}
      <ol class="words-scores" aria-label=${gettext("Scores")}>${repeat(byScore, String, place)}</ol>
    </div>`;
}

function page(table) {
  const { game, isLesson } = table;
  const categories = isLesson ? lessonCategories() : game.categories;
  return html`
    <div class="words-page" tabindex="0" data-takes-focus role="group" aria-label=${gettext("The letter %(letter)s", game)}>
      <header>
        <b class="words-letter">${game.letter}</b>
        <div>
          <h2>${gettext("Round %(round)s of %(rounds)s", { round: game.round + 1, rounds: game.rounds })}</h2>
          <p>${subtitle(table)}</p>
        </div>
      </header>
      ${game.phase === "answer" ? writing(table, categories) : checking(table, categories)}
    </div>`;
}

function subtitle({ game, you }) {
  const last = game.points.at(-1)?.[you];
  if (game.phase === "judge") {
    return ngettext(
      "%(count)s strike makes an answer worth nothing.",
      "%(count)s strikes make an answer worth nothing.",
      game.strikes_needed,
    );
  }
  return last === undefined
    ? gettext("2 points if nobody else has your answer, 1 if they do.")
    : ngettext(
        "You scored %(count)s point in the last round.",
        "You scored %(count)s points in the last round.",
        last,
      );
}

function writing(table, categories) {
  const { game, you, views } = table;
  const list = html`<ul class="words-list" lang=${game.language}>${categories.map((each) => html`<li>${each}</li>`)}</ul>`;
  const last = () => html`
    <details class="words-last">
      <summary>${gettext("The last round: %(letter)s", game.sheet)}</summary>
      ${sheet(table, game.sheet.categories)}
    </details>`;
  return html`${you === null || views ? list : paper(table, categories)}${game.sheet ? last() : nothing}`;
}

function checking(table, categories) {
  const strike = ownStrikes(table);
  const done = html`
    <div class="words-done is-sticky">
      <button type="button" class="button primary" data-action="send" @click=${() => table.move({ type: "judge", strike }, { isConfirmed: true })}>
        ${strike.length ? gettext("Done: send my strikes") : gettext("Done: they all count")}
      </button>
    </div>`;
  return html`${sheet(table, categories)}${table.yourMove ? done : nothing}`;
}
