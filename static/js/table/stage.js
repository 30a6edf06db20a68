// Shows views: the game, the sentence, the seats, the log and the progress. It works for
// every game, and for views from a socket, a replay or a lesson.

import { render } from "../../vendor/lit-html/lit-html.js";
import { withMotion } from "../kit/motion.js";
import { setUpSound } from "../kit/sound.js";
import { saveDraft, savedDraft } from "./drafts.js";
import { Log } from "./log.js";
import { announce, element, showPanel } from "./page.js";
import { gettext, percent } from "./parts.js";
import { wasJustConfirmed, withdrawOutdatedQuestion } from "./questions.js";
import { setUpReadOut } from "./read-out.js";
import { setUpReports } from "./reports.js";
import { Seats } from "./seats.js";
import { sentence } from "./sentence.js";
import { watchClicks } from "./taps.js";
import { isActing, mayMove, mustMove } from "./turns.js";

/** The browser code of the view's game. See docs/adding-a-game.md. */
export function loadGame(view) {
  const folder = "plain" in element("table").dataset ? "js/table/plain" : `games/${view.game_key}`;
  return import(new URL(`../../${folder}/game.js`, import.meta.url).href);
}

/** Animations show what has just changed, so the first view appears without them. */
function skipEntrances() {
  for (const animation of element("game").getAnimations({ subtree: true })) {
    if (animation.effect.getTiming().iterations !== Infinity) animation.finish();
  }
}

export class Stage {
  view = null;
  /** The move that has been chosen and not yet answered. */
  pending = null;
  /** Whether a chosen move is held back until the player confirms it. */
  confirmsMoves = false;
  /** `{version, game, sentence}` of an earlier position that is shown in place of the view's. */
  past = null;
  /** Called after each drawing. */
  onDraw = () => {};
  /** Called with the move to make for the player if a timed phase runs out. */
  onDraft = (_move) => {};
  /** `{version, game}` as they were just after the player's last move. */
  lastLook = null;
  log;
  #game;
  #seats = new Seats(element("seats"), element("game"), element("chips"));
  #shownAt = 0;
  #decision;
  #draft = {};
  #said = "";
  #isUnconfirmed = false;
  #sendMove;

  /** `game` comes from `loadGame`. `sendMove(move, {forced})` returns whether the move was sent. */
  constructor(game, sendMove = (_move, _options) => false) {
    this.#game = game;
    this.log = new Log(element("log"), game.decorate);
    setUpSound(document.querySelector("input[name=sound]"));
    this.#sendMove = sendMove;
    watchClicks(() => this.#decision);
    setUpReadOut(game, this);
    setUpReports(() => this.log.lines);
    for (const tab of document.querySelectorAll(".table-talk > .tabs > button"))
      tab.addEventListener("click", () => showPanel(tab.getAttribute("aria-controls")));
  }

  /** Milliseconds since the view came, on a timer that the computer's clock cannot change. */
  get age() {
    return performance.now() - this.#shownAt;
  }

  /** What a game's folder is handed. */
  get table() {
    if (!this.past) return this.#tableNow;
    const { game, version } = this.past;
    const news = this.log.lines.filter((line) => line.version === version && line.seat !== null);
    const idle = { yourMove: false, mayMove: false, pending: null, draft: {}, hint: null };
    const inert = { ...idle, edit() {}, move() {}, leaveDraft() {} };
    return { ...this.#tableNow, ...inert, game, version, news: news.map((line) => line.text) };
  }

  get isHolding() {
    return this.pending !== null && this.#isUnconfirmed;
  }

  get #tableNow() {
    const { view } = this;
    return {
      game: view.game,
      views: view.views ?? null,
      before: this.lastLook?.game ?? null,
      you: view.you,
      viewpoint: view.you ?? view.viewpoint ?? 0,
      names: view.seats.map((seat) => seat.name),
      version: view.version,
      playing: view.state === "playing",
      zombies: view.seats.map((seat) => seat.status === "zombie"),
      sides: view.seats.map((seat) => seat.side ?? null),
      waitingFor: view.seats.map(isActing),
      yourMove: mustMove(view),
      mayMove: mayMove(view),
      leftDraft: view.draft ?? null,
      leaveDraft: (move) => this.onDraft(move),
      pending: this.pending,
      draft: this.#draft,
      news: this.log.latestTurn(),
      hint: view.hint ?? null,
      isLesson: "coach" in view,
      moves: view.moves ?? null,
      edit: (changes) => {
        Object.assign(this.#draft, changes);
        saveDraft(this.view, this.#decision, this.#draft);
        this.draw();
      },
      move: (move, options) => this.move(move, { isConfirmed: options?.isConfirmed }),
    };
  }

  show(view) {
    const earlier = this.view;
    this.view = view;
    this.#shownAt = performance.now();
    if (earlier && mustMove(earlier) && !mustMove(view) && view.version > earlier.version) {
      this.lastLook = { version: view.version, game: view.game };
    }
    if (view.device && earlier?.you !== view.you) this.lastLook = null;
    const takenBackAt = view.last_take_back?.version;
    if (this.lastLook?.version < takenBackAt) {
      this.lastLook = null;
      this.past = null;
    }
    const named = this.#game.decision?.(this.#tableNow) ?? view.version;
    // The same decision starts afresh after a take-back, and for the next player on a device.
    const decision = takenBackAt || view.device ? `${takenBackAt}:${view.you}:${named}` : named;
    const isNewDecision = decision !== this.#decision;
    if (isNewDecision) {
      this.#decision = decision;
      this.#draft = earlier ? {} : savedDraft(view, decision);
      saveDraft(view, decision, this.#draft);
    }
    // A move that is not owed is answered by the next view, unless it waits to be confirmed.
    const isDecisionOver = isNewDecision || !(this.isHolding ? mayMove(view) : mustMove(view));
    if (isDecisionOver) this.pending = null;
    if (view.state !== "playing") this.past = null;
    withdrawOutdatedQuestion(view, isDecisionOver);
    this.draw();
    if (!earlier) requestAnimationFrame(skipEntrances);
  }

  move(move, { forced = false, isConfirmed = wasJustConfirmed() } = {}) {
    if (this.pending || !mayMove(this.view)) return;
    this.#isUnconfirmed = this.confirmsMoves && !forced && !isConfirmed;
    if (!this.#isUnconfirmed && !this.#sendMove(move, { forced })) return;
    this.pending = move;
    this.draw();
  }

  confirm() {
    if (!this.isHolding || !this.#sendMove(this.pending, { forced: false })) return;
    this.#isUnconfirmed = false;
    this.draw();
  }

  /** With nothing, the board shows the game as it is again. */
  showPast(past = null) {
    this.past = past;
    if (this.isHolding) this.pending = null;
    this.draw();
  }

  /** Sends the move by itself when the player has no choice. */
  makeForcedMove() {
    // Opening a turn-based table must not end a holiday. There the server makes forced moves.
    const move = !this.view.pace && mustMove(this.view) && this.#game.forcedMove?.(this.table);
    if (move) this.move(move, { forced: true });
  }

  /** Undraws a move that was refused, lost or not confirmed. The draft, such as a cart, is kept. */
  takeBack() {
    this.pending = null;
    this.draw();
  }

  draw() {
    const { view, table } = this;
    const root = element("game");
    const hadFocus = root.contains(document.activeElement);
    // A seat that the game has placed takes room, so it is filled in before anything is measured.
    withMotion(root, () => {
      render(this.#game.draw(table), root);
      this.drawSeats();
    });
    if (hadFocus && !root.contains(document.activeElement)) {
      root.querySelector("[data-takes-focus]")?.focus({ preventScroll: true });
    }
    root.setAttribute("aria-busy", Boolean(this.pending) && !this.isHolding);
    element("table").classList.toggle("is-holding", this.isHolding);
    element("table").classList.toggle("is-past", Boolean(this.past));
    element("table").classList.toggle("is-your-move", table.yourMove);
    element("table").dataset.version = view.version;
    element("percent").textContent = percent(view.progress / 100);
    element("progress").value = view.progress;
    const prompt = () =>
      this.isHolding ? gettext("Confirm your move, or take it back.") : this.#game.prompt(table);
    this.#say(this.past?.sentence ?? sentence(view, prompt));
    this.log.draw(this.lastLook?.version);
    this.onDraw();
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
