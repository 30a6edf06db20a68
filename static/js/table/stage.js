// Shows views: the game, the sentence, the seats, the log and the progress. It knows no game,
// and does not care whether its views come from a socket, a replay or a lesson.

import { render } from "../../vendor/lit-html/lit-html.js";
import { announce } from "./announcer.js";
import { Log } from "./log.js";
import { gettext } from "./parts.js";
import { drawSeats } from "./seats.js";
import { sentence } from "./sentence.js";
import { mustMove } from "./turns.js";

const element = (id) => document.getElementById(id);
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

export const firstView = JSON.parse(element("first-view").textContent);
const game = await import(`../../games/${firstView.game_key}/game.js`);

/** Motion explains a change, and the first view is not one. */
function skipEntrances() {
  for (const animation of element("game").getAnimations({ subtree: true })) {
    if (animation.effect.getTiming().iterations !== Infinity) animation.finish();
  }
}

export class Stage {
  view = null;
  /** The move that has been sent and not yet answered. */
  pending = null;
  /** `{version, game}` as they were just after the player's last move. */
  lastLook = null;
  log = new Log(element("log"), game.decorate);
  #shownAt = 0;
  #decision;
  #draft = {};
  #said = "";
  #sendMove;

  /** `sendMove(move, {forced})` says whether the move left. */
  constructor(sendMove = () => false) {
    this.#sendMove = sendMove;
    // The second half of a double click must not press whatever the next decision has put there.
    let clickedDuring;
    element("game").addEventListener(
      "click",
      (click) => {
        if (click.detail > 1 && clickedDuring !== this.#decision) click.stopPropagation();
        else clickedDuring = this.#decision;
      },
      { capture: true },
    );
  }

  /** Milliseconds since the view came, on a timer that the computer's clock cannot change. */
  get age() {
    return performance.now() - this.#shownAt;
  }

  /** What a game's folder is handed. */
  get table() {
    const { view } = this;
    return {
      game: view.game,
      views: view.views ?? null,
      before: this.lastLook?.game ?? null,
      you: view.you,
      names: view.seats.map((seat) => seat.name),
      version: view.version,
      playing: view.state === "playing",
      zombies: view.seats.map((seat) => seat.status === "zombie"),
      yourMove: mustMove(view),
      pending: this.pending,
      draft: this.#draft,
      news: this.log.latestTurn(),
      hint: view.hint ?? null,
      edit: (changes) => {
        Object.assign(this.#draft, changes);
        this.draw();
      },
      move: (move) => this.move(move),
    };
  }

  show(view) {
    const earlier = this.view;
    this.view = view;
    this.#shownAt = performance.now();
    if (earlier && mustMove(earlier) && !mustMove(view) && view.version > earlier.version) {
      this.lastLook = { version: view.version, game: view.game };
    }
    const decision = game.decision?.(this.table) ?? view.version;
    if (decision !== this.#decision) this.#draft = {};
    if (decision !== this.#decision || !mustMove(view)) this.pending = null;
    this.#decision = decision;
    this.draw();
    if (!earlier) skipEntrances();
  }

  move(move, { forced = false } = {}) {
    if (this.pending || !mustMove(this.view) || !this.#sendMove(move, { forced })) return;
    this.pending = move;
    this.draw();
  }

  /** Spares the player a click that decides nothing. */
  makeForcedMove() {
    const move = mustMove(this.view) && game.forcedMove?.(this.table);
    if (move) this.move(move, { forced: true });
  }

  /** The move did not happen. What the player had prepared is still there. */
  takeBack() {
    this.pending = null;
    this.draw();
  }

  draw() {
    const { view, table } = this;
    const root = element("game");
    const hadFocus = root.contains(document.activeElement);
    render(game.draw(table), root);
    if (hadFocus && !root.contains(document.activeElement)) {
      root.querySelector("[data-takes-focus]")?.focus({ preventScroll: true });
    }
    root.setAttribute("aria-busy", Boolean(this.pending));
    element("table").classList.toggle("is-your-move", table.yourMove);
    element("table").dataset.version = view.version;
    element("percent").textContent = percent.format(view.progress / 100);
    element("percent").title = gettext("Progress of the game");
    element("progress").value = view.progress;
    this.#say(sentence(view, () => game.prompt(table)));
    this.drawSeats();
    this.log.draw(view, this.lastLook?.version);
  }

  drawSeats() {
    const { table } = this;
    drawSeats(element("seats"), this.view, this.age, (seat) => game.seatNote?.(table, seat));
  }

  #say(text) {
    if (text === this.#said) return;
    element("sentence").textContent = this.#said = text;
    announce(text);
  }
}
