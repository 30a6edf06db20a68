// The row of tools at a turn-based table: the moves missed, standing orders, and the next game.

import { render } from "../../vendor/lit-html/lit-html.js";
import { ask } from "../site/posting.js";
import { toast } from "../site/toast.js";
import { element, showPanel } from "./page.js";
import { gettext, html, icon, keyed, ngettext, nothing } from "./parts.js";
import { mustMove, ownSeat } from "./turns.js";

export class TurnBasedTools {
  #stage;
  #hasOrders;
  #missed;
  /** The player's other games that wait for them, the soonest due first. */
  #waiting = [];
  #hadToMove = null;
  #unreadLines = Number(element("unread").textContent);

  constructor(stage, { hasOrders }) {
    this.#stage = stage;
    this.#hasOrders = hasOrders;
    this.#missed = new MissedMoves(stage);
    document.addEventListener("visibilitychange", () => document.hidden || this.#findWaiting());
    element("table").addEventListener("unread", ({ detail }) => {
      this.#unreadLines = detail;
      this.draw();
    });
  }

  draw() {
    const { view, past } = this.#stage;
    const root = element("turn-tools");
    const hasToMove = mustMove(view);
    if (!hasToMove && this.#hadToMove !== false) this.#findWaiting();
    this.#hadToMove = hasToMove;
    const hadFocus = root.contains(document.activeElement);
    render(past ? this.#missed.controls : this.#buttons(view), root);
    if (hadFocus && !root.contains(document.activeElement))
      root.querySelector(".primary, .button")?.focus({ preventScroll: true });
  }

  async #findWaiting() {
    if ("guest" in document.body.dataset) return;
    const { answer } = await ask("/api/me/tables");
    if (!answer) return;
    this.#waiting = answer.filter((game) => game.your_move && game.id !== this.#stage.view.id);
    this.draw();
  }

  #buttons(view) {
    const orders = html`
      <button type="button" class="button small" @click=${() => openOrders(view.id)}>${gettext("Orders")}</button>`;
    return html`
      ${ownSeat(view) ? this.#missed.button : nothing}
      ${ownSeat(view) && this.#hasOrders ? orders : nothing}
      ${this.#unreadLines ? this.#wayToChat() : nothing}
      ${mustMove(view) ? nothing : this.#wayOn()}`;
  }

  /** On a phone the chat's own tab is a scroll away. */
  #wayToChat() {
    const count = this.#unreadLines;
    const label = ngettext("%(count)s unread message", "%(count)s unread messages", count);
    const open = () => {
      showPanel("table-chat");
      element("table-chat").scrollIntoView({ block: "center" });
    };
    return html`<button type="button" class="button small brass to-chat" aria-label=${label} @click=${open}>${icon("chat")}${count}</button>`;
  }

  #wayOn() {
    const [next] = this.#waiting;
    if (!next) return html`<a class="button small at-end" href="/">${gettext("Your games")}</a>`;
    const label = gettext("Next game (%(count)s)", { count: this.#waiting.length });
    return html`<a id="next-game" class="button small primary at-end" href="/tables/${next.id}/">${label}${icon("chevron-right")}</a>`;
  }
}

/** Plays through, on the board, the moves that were made since the player's last. */
class MissedMoves {
  #stage;
  /** The player's own view after their last move, and after each one since. */
  #frames = [];

  constructor(stage) {
    this.#stage = stage;
    if (ownSeat(stage.view) && this.#count) this.#fetch();
  }

  get #count() {
    const { version, own_move_version: own } = this.#stage.view;
    return version - own;
  }

  async #fetch() {
    const stage = this.#stage;
    const { answer, message } = await ask(`/api/tables/${stage.view.id}/missed`);
    if (!answer) return message;
    this.#frames = answer;
    // The log and the board mark what is new since then.
    stage.lastLook = answer[0];
    stage.draw();
    return null;
  }

  async #begin() {
    const isCurrent = this.#frames.at(-1)?.version === this.#stage.view.version;
    const fault = isCurrent ? null : await this.#fetch();
    if (fault) toast(fault, "warning");
    else this.#show(0);
  }

  /** Going past the last one returns to the game. */
  #show(index) {
    const frame = this.#frames[Math.max(0, index)];
    this.#stage.showPast(frame && { ...frame, sentence: this.#sentence(frame) });
  }

  #sentence(frame) {
    if (frame === this.#frames[0]) return gettext("This is how the game stood.");
    const { log, view } = this.#stage;
    const lines = log.lines.filter((line) => line.version === frame.version && line.seat !== null);
    const text = lines.map((line) => line.text).join(" ");
    const bySite = frame.seat === view.you ? gettext("The site made this move for you.") : "";
    return `${bySite} ${text}`.trim() || gettext("%(name)s has moved.", view.seats[frame.seat]);
  }

  get button() {
    const count = this.#count;
    if (!count) return nothing;
    return html`
      <button type="button" class="button small" id="missed" title=${gettext("Play through what happened since your last move")} @click=${() => this.#begin()}>
        ${icon("play")}${ngettext("%(count)s new move", "%(count)s new moves", count)}
      </button>`;
  }

  get controls() {
    const index = this.#stage.past.version - this.#frames[0].version;
    const last = this.#frames.length - 1;
    const step = (to, symbol, label, kind) => html`
      <button type="button" class="button small icon-only ${kind}" aria-label=${label} title=${label} @click=${() => this.#show(to)}>${icon(symbol)}</button>`;
    return html`
      ${step(index - 1, "chevron-left", gettext("Previous move"), "")}
      <span class="number">${index} / ${last}</span>
      ${step(index + 1, "chevron-right", gettext("Next move"), "primary")}
      <button type="button" class="button small at-end" @click=${() => this.#show(last + 1)}>${gettext("Back to the game")}</button>`;
  }
}

let orders = [];

/** The dialog in which a player leaves standing orders. Each choice is saved at once. */
async function openOrders(tableId) {
  orders = [];
  await exchangeOrders(`/api/tables/${tableId}/orders`);
  element("orders").showModal();
}

async function exchangeOrders(path, change) {
  const { answer, message } = await ask(path, change);
  orders = answer ?? orders;
  const empty = html`<p class="muted">${gettext("There is nothing to leave an order for just now.")}</p>`;
  const fields = orders.map((order) => orderField(path, order));
  // After a failure the fields are made anew, so that they show what really stands.
  render(
    keyed(message ? {} : path, fields.length || message ? fields : empty),
    element("order-list"),
  );
  element("order-status").textContent = message ?? (change ? gettext("Saved.") : "");
  element("order-status").classList.toggle("text-bad", Boolean(message));
}

function orderField(path, { key, label, explanation, value, choices }) {
  const choose = ({ target }) =>
    exchangeOrders(path, { key, value: choices[target.selectedIndex].value });
  return html`
    <div class="field">
      <label for="order-${key}">${label} <span class="muted small">${explanation || nothing}</span></label>
      <select id="order-${key}" @change=${choose}>
        ${choices.map((choice) => html`<option .selected=${choice.value === value}>${choice.label}</option>`)}
      </select>
    </div>`;
}
