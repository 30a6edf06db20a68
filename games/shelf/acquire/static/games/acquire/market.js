import { gettext, html, icon, money, nothing } from "../../js/kit/kit.js";
import { nameOf, token } from "./chains.js";
import { figure } from "./figures.js";

export function market({ game, before }) {
  return html`
    <div class="ledger-card">
      <table class="market ${game.chains[0].third ? "has-three" : ""}" aria-label=${gettext("Market")}>
        <thead>
          <tr>
            <th scope="col" class="ledger-title">${gettext("Market")}</th>
            <th scope="col">${gettext("Size")}</th>
            <th scope="col">${gettext("Price")}</th>
            <th scope="col">${gettext("Stock")}</th>
            <th scope="col">${gettext("Bonuses")}</th>
          </tr>
        </thead>
        <tbody>${game.chains.map((chain, index) => row(chain, before?.chains[index]))}</tbody>
      </table>
    </div>`;
}

function row({ key, size, price, left, bonuses, safe }, earlier) {
  const shield = html`<span class="safe" role="img" aria-label=${gettext("Safe")} title=${gettext("Safe: it can no longer be absorbed")}>${icon("shield")}</span>`;
  return html`
    <tr class=${size ? "" : "is-off"} data-chain=${key}>
      <th scope="row"><span class="chain-name">${token(key)}${nameOf(key)}</span></th>
      <td>${safe ? shield : nothing}${size ? figure(size, earlier?.size) : "–"}</td>
      <td class="price">${size ? figure(price, earlier?.price, money) : "–"}</td>
      <td>${figure(left, earlier?.left)}</td>
      <td class="bonuses">${size ? bonuses.map((bonus) => html`<span>${money(bonus)}</span> `) : "–"}</td>
    </tr>`;
}
