// The dialog in which a player leaves standing orders. Each choice is saved at once.

import { render } from "../../vendor/lit-html/lit-html.js";
import { ask } from "./api.js";
import { element } from "./page.js";
import { gettext, html, keyed, nothing } from "./parts.js";

let orders = [];

export async function openOrders(tableId) {
  orders = [];
  await exchange(`/api/tables/${tableId}/orders`);
  element("orders").showModal();
}

async function exchange(path, change) {
  const { answer, message } = await ask(path, change);
  orders = answer ?? orders;
  const empty = html`<p class="muted">${gettext("There is nothing to leave an order for just now.")}</p>`;
  const fields = orders.map((order) => field(path, order));
  // After a failure the fields are made anew, so that they show what really stands.
  render(
    keyed(message ? {} : path, fields.length || message ? fields : empty),
    element("order-list"),
  );
  element("order-status").textContent = message ?? (change ? gettext("Saved.") : "");
  element("order-status").classList.toggle("text-bad", Boolean(message));
}

function field(path, { key, label, explanation, value, choices }) {
  const choose = ({ target }) =>
    exchange(path, { key, value: choices[target.selectedIndex].value });
  return html`
    <div class="field">
      <label for="order-${key}">${label} <span class="muted small">${explanation || nothing}</span></label>
      <select id="order-${key}" @change=${choose}>
        ${choices.map((choice) => html`<option .selected=${choice.value === value}>${choice.label}</option>`)}
      </select>
    </div>`;
}
