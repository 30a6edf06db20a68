// Shows views: the game, the sentence, the seats, the log and the progress. It works for
// every game, and for views from a socket, a replay or a lesson.

import { render } from "../../vendor/lit-html/lit-html.js";
import { announce } from "./announcer.js";
import { ignoreStraySecondClicks } from "./double-taps.js";
import { saveDraft, savedDraft } from "./drafts.js";
import { Log } from "./log.js";
import { element, isPlain } from "./page.js";
import { gettext } from "./parts.js";
import { withdrawOutdatedQuestion } from "./questions.js";
import { Seats } from "./seats.js";
import { sentence } from "./sentence.js";
import { watchPointers } from "./taps.js";
import { mustMove } from "./turns.js";

/** The browser code of the view's game. See docs/adding-a-game.md. */
export const loadGame = (view) =>
  import(isPlain() ? "./plain/game.js" : `../../games/${view.game_key}/game.js`);

/** Animations show what has just changed, so the first view appears without them. */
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
  log;
  #game;
  #seats = new Seats(element("seats"), element("chips"));
  #percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  #shownAt = 0;
  #decision;
  #draft = {};
  #said = "";
  #sendMove;

  /** `game` comes from `loadGame`. `sendMove(move, {forced})` returns whether the move was sent. */
  constructor(game, sendMove = () => false) {
    this.#game = game;
    this.log = new Log(element("log"), game.decorate);
    watchPointers();
    this.#sendMove = sendMove;
    ignoreStraySecondClicks(() => this.#decision);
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
      moves: view.moves ?? null,
      edit: (changes) => {
        Object.assign(this.#draft, changes);
        saveDraft(this.view, this.#decision, this.#draft);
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
    const decision = this.#game.decision?.(this.table) ?? view.version;
    const isNewDecision = decision !== this.#decision;
    if (isNewDecision) {
      this.#decision = decision;
      this.#draft = earlier ? {} : savedDraft(view, decision);
      saveDraft(view, decision, this.#draft);
    }
    const isDecisionOver = isNewDecision || !mustMove(view);
    if (isDecisionOver) this.pending = null;
    withdrawOutdatedQuestion(view, isDecisionOver);
    this.draw();
    if (!earlier) skipEntrances();
  }

  move(move, { forced = false } = {}) {
    if (this.pending || !mustMove(this.view) || !this.#sendMove(move, { forced })) return;
    this.pending = move;
    this.draw();
  }

  /** Sends the move by itself when the player has no choice. */
  makeForcedMove() {
    const move = mustMove(this.view) && this.#game.forcedMove?.(this.table);
    if (move) this.move(move, { forced: true });
  }

  /** Undraws a move that was refused or lost. The draft, such as a cart, is kept. */
  takeBack() {
    this.pending = null;
    this.draw();
  }

  draw() {
    const { view, table } = this;
    const root = element("game");
    const hadFocus = root.contains(document.activeElement);
    render(this.#game.draw(table), root);
    if (hadFocus && !root.contains(document.activeElement)) {
      root.querySelector("[data-takes-focus]")?.focus({ preventScroll: true });
    }
    root.setAttribute("aria-busy", Boolean(this.pending));
    element("table").classList.toggle("is-your-move", table.yourMove);
    element("table").dataset.version = view.version;
    element("percent").textContent = this.#percent.format(view.progress / 100);
    element("percent").title = gettext("Progress of the game");
    element("progress").value = view.progress;
    this.#say(sentence(view, () => this.#game.prompt(table)));
    this.drawSeats();
    this.log.draw(view, this.lastLook?.version);
  }

  drawSeats() {
    const { table } = this;
    this.#seats.draw(this.view, this.age, (seat) => this.#game.seatNote?.(table, seat));
  }

  #say(text) {
    if (text === this.#said) return;
    element("sentence").textContent = this.#said = text;
    announce(text);
  }
}
