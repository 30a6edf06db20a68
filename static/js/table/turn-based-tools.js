// The row of tools at a turn-based table: the moves missed, standing orders, and the next game.

import { render } from "../../vendor/lit-html/lit-html.js";
import { ask } from "./api.js";
import { MissedMoves } from "./missed-moves.js";
import { element, showPanel } from "./page.js";
import { gettext, html, icon, ngettext, nothing } from "./parts.js";
import { openOrders } from "./standing-orders.js";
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
