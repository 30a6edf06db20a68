// A table in play: shows the views that come from the socket, sends moves, and runs the clocks.

import { render } from "../../vendor/lit-html/lit-html.js";
import { ask } from "../site/posting.js";
import { recall, remember } from "../site/storage.js";
import { toast } from "../site/toast.js";
import { expectOwnChange, isAttended, noteNews, onFirstTouch } from "./attention.js";
import { drawAudience } from "./audience.js";
import { hear, send } from "./connection.js";
import { drawCover } from "./cover.js";
import { drawNotices } from "./draw-notices.js";
import { connectionNotice, gameNotices } from "./game-notices.js";
import { Hints } from "./hints.js";
import { element, painted } from "./page.js";
import { DraftSender, drawPhase } from "./phase.js";
import { menu, request } from "./requests.js";
import { Stage } from "./stage.js";
import { timeNotices } from "./time-notices.js";
import { TurnAlerts } from "./turn-alerts.js";
import { mustMove, ownSeat } from "./turns.js";

const TICK_MS = 250;
const SUSPICIOUS_DRIFT_MS = 2000;

const lastLookKey = (view) => `last-look-${view.id}`;

export class PlayedTable {
  stage;
  #alerts;
  #hints = new Hints(() => this.#showHint());
  #movedAt = performance.now();
  /** The last version of which the server was told that the player has seen it. */
  #seenVersion = null;
  /** The last version at which a move was sent without asking the player. */
  #forcedVersion = null;
  #isFetchingLog = false;
  /** When the socket went down, or null while it is up. */
  #lostAt = null;
  #drift = Date.now() - performance.now();

  constructor(game) {
    this.stage = new Stage(game, (move, options) => this.#sendMove(move, options));
    const drafts = new DraftSender();
    this.stage.onDraft = (move) => drafts.leave(move, this.stage.view, this.stage.age);
  }

  /** The first view is drawn at once. Whatever would delay its painting waits until after that. */
  async start(firstView) {
    if (!firstView.device) this.stage.lastLook = recall("sessionStorage", lastLookKey(firstView));
    this.#draw(firstView);
    hear("reconnecting", () => {
      this.#lostAt = performance.now();
      this.stage.takeBack();
    });
    hear("refused", (refusal) => this.#showRefusal(refusal));
    hear("open", () => (this.#seenVersion = this.#forcedVersion = this.#lostAt = null));
    await painted();
    this.#alerts = new TurnAlerts();
    hear("view", (view) => {
      this.#draw(view);
      this.#follow(view);
    });
    document.addEventListener("visibilitychange", () => document.hidden || this.#askForView());
    onFirstTouch(() => this.#sendSight());

    this.#follow(firstView);
    // The socket may have sent a view before anything was listening.
    this.#askForView();
    setInterval(() => {
      this.#watchForSleep();
      this.#tick();
    }, TICK_MS);
    if (ownSeat(firstView)) {
      const ticker = new Worker(new URL("../table/tick-worker.js", import.meta.url));
      ticker.onmessage = () => this.#tick();
    }
  }

  #sendMove(move, { forced }) {
    const { version } = this.stage.view;
    if (!forced) return request("move", { version, move });
    if (this.#forcedVersion === version) return false;
    this.#forcedVersion = version;
    expectOwnChange(true);
    return send({ type: "move", version, move });
  }

  /** @param {import("../site/messages.js").View} view */
  #draw(view) {
    const stage = this.stage;
    if (view.version !== stage.view?.version) this.#movedAt = performance.now();
    // A player who has left may delete their account, and the log must then lose their name.
    const isRenamed = stage.view?.seats.some(({ name }, seat) => name !== view.seats[seat].name);
    const revealsAll = view.state !== "playing" && stage.log.withholds;
    drawCover(view);
    // Some lines may be for the last player's eyes only.
    const hasChangedHands = view.device?.has_secrets && stage.view?.you !== view.you;
    if (isRenamed || revealsAll || hasChangedHands) stage.log.replace([]);
    stage.log.extend(view);
    stage.show(this.#hints.addTo(view));
  }

  #follow(view) {
    const { stage } = this;
    if (stage.log.lines.length < view.log_length) this.#fetchLog(view.id);
    if (stage.lastLook?.version === view.version)
      remember("sessionStorage", lastLookKey(view), stage.lastLook);
    drawAudience(view);
    render(menu(view), element("table-menu"));
    this.#tick();
    if (noteNews(view)) this.#seenVersion = null;
    this.#sendSight();
  }

  /** Seeing a turn, or the end of a turn-based game, stops its alert. */
  #sendSight() {
    const { view } = this.stage;
    const hasEnded = view.pace && view.you !== null && view.state !== "playing";
    if (!isAttended(view) || !(mustMove(view) || hasEnded)) return;
    if (this.#seenVersion !== view.version && send({ type: "seen", version: view.version }))
      this.#seenVersion = view.version;
    if (this.#seenVersion === view.version && !hasEnded) this.stage.makeForcedMove();
  }

  #showHint() {
    this.stage.view = this.#hints.addTo(this.stage.view);
    this.stage.draw();
    this.#tick();
  }

  #showRefusal({ code, message }) {
    expectOwnChange(false);
    // Another tab of the same player may have sent the same forced move first.
    const wasForced =
      this.#forcedVersion !== null && this.stage.view.version - this.#forcedVersion <= 1;
    if (code !== "stale" || !wasForced) toast(message, "warning");
    this.stage.takeBack();
  }

  async #fetchLog(tableId) {
    if (this.#isFetchingLog) return;
    this.#isFetchingLog = true;
    // If this fails, the next view finds the same lines missing and fetches again.
    const query = "screen" in element("table").dataset ? "?spectator=1" : "";
    const { answer: lines } = await ask(`/api/tables/${tableId}/log${query}`);
    this.#isFetchingLog = false;
    if (!lines) return;
    const stage = this.stage;
    const grew = lines.length > stage.log.lines.length;
    if (grew) stage.log.replace(lines);
    if (!stage.log.extend(stage.view) && grew) this.#fetchLog(tableId);
    stage.draw();
  }

  #tick() {
    const { view, age } = this.stage;
    const waited = performance.now() - this.#movedAt;
    const lostFor = this.#lostAt === null ? null : performance.now() - this.#lostAt;
    this.stage.drawSeats();
    drawPhase(view, age);
    drawNotices([
      connectionNotice(view, lostFor),
      this.#hints.notice(view),
      ...gameNotices(view, age),
      ...timeNotices(view, age, waited),
    ]);
    this.#alerts?.update(view, age, lostFor);
  }

  #askForView() {
    this.#seenVersion = null;
    send({ type: "refresh" });
  }

  // The clocks count with performance.now(), which may stop while the computer sleeps. If the
  // time of day has jumped ahead of it, the computer probably slept, so ask the server again.
  #watchForSleep() {
    const earlier = this.#drift;
    this.#drift = Date.now() - performance.now();
    if (Math.abs(this.#drift - earlier) > SUSPICIOUS_DRIFT_MS) this.#askForView();
  }
}
