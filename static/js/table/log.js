// The log. Its style sheet keeps the newest line in view.

import { render } from "../../vendor/lit-html/lit-html.js";
import { announce } from "./page.js";
import { classMap, gettext, html, nothing } from "./parts.js";

const MOST_LINES_ANNOUNCED = 10;

export class Log {
  lines = [];
  #root;
  #decorate;
  #drawn = {};

  constructor(root, decorate = (text) => text) {
    this.#root = root;
    this.#decorate = decorate;
  }

  /** Takes the whole log, and reads out what is new in it. */
  replace(lines) {
    const fresh = this.lines.length ? lines.slice(this.lines.length) : [];
    for (const line of fresh.slice(-MOST_LINES_ANNOUNCED)) announce(line.text);
    this.lines = lines;
  }

  /** Takes the latest lines from a view. False if some are missing before them. */
  extend({ log, log_length: length, turn_number: turn, state, last_take_back: taken }) {
    if (taken) this.#strikeOut(taken);
    if (state === "playing") this.#forgetDetails(turn);
    const start = length - log.length;
    if (start > this.lines.length) return false;
    if (length > this.lines.length) this.replace([...this.lines.slice(0, start), ...log]);
    return true;
  }

  #strikeOut({ back_to: backTo, version }) {
    const isGone = (line) =>
      line.seat !== null && !line.taken_back && backTo < line.version && line.version < version;
    if (this.lines.some(isGone))
      this.lines = this.lines.map((line) => (isGone(line) ? { ...line, taken_back: true } : line));
  }

  /** Some games show a line's details only for a few turns. `turn` is the view's turn_number. */
  #forgetDetails(turn) {
    const isOld = (line) => line.details_until < turn;
    if (!this.lines.some(isOld)) return;
    this.lines = this.lines.map((line) =>
      isOld(line)
        ? { ...line, text: line.outline, details_until: undefined, withheld: true }
        : line,
    );
  }

  /** Whether the whole log has more to tell, once the game is over. */
  get withholds() {
    return this.lines.some((line) => line.withheld);
  }

  /** The lines about whoever moved last, back to the move of someone else. */
  latestTurn(mostMoves = Infinity) {
    const moves = this.lines.filter((line) => line.seat !== null && !line.taken_back);
    return moves
      .slice(moves.findLastIndex((line) => line.seat !== moves.at(-1).seat) + 1)
      .filter((line) => line.version > moves.at(-1).version - mostMoves)
      .map((line) => line.text);
  }

  /** Lines after the version `since` are marked as new. */
  draw(since = Infinity) {
    const { lines } = this;
    if (lines === this.#drawn.lines && since === this.#drawn.since) return;
    this.#drawn = { lines, since };
    const firstNew = lines.findIndex((line) => line.version > since);
    const row = (line, index) => {
      const classes = {
        "is-remark": line.seat === null,
        "is-taken-back": line.taken_back,
        "opens-turn": lines[index - 1]?.seat !== line.seat,
        "is-new": firstNew >= 0 && index >= firstNew,
      };
      return html`
        ${index === firstNew ? html`<li class="log-since">${gettext("Since your last move")}</li>` : nothing}
        <li class=${classMap(classes)}><span>${this.#decorate(line.text)}</span>${line.taken_back ? html`<span class="visually-hidden">${gettext("Taken back")}</span>` : nothing}</li>`;
    };
    render(html`<ol>${lines.map(row)}</ol>`, this.#root);
  }
}
