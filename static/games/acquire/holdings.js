// Each player's cash, shares and net worth, and who leads each chain.

import { gettext, html, money, nothing } from "../../js/table/parts.js";
import { KEYS, nameOf, token } from "./chains.js";
import { figure } from "./figures.js";

const LETTERS_THAT_FIT = 10;

export function holdings(table) {
  const hasLongNames = table.names.some((name) => name.length > LETTERS_THAT_FIT);
  return html`
    <div class="ledger-card">
      <table class="holdings ${hasLongNames ? "has-long-names" : ""}" aria-label=${gettext("Holdings")}>
        <thead>
          <tr>
            <th scope="col" class="ledger-title">${gettext("Holdings")}</th>
            ${KEYS.map((key) => html`<th scope="col" title=${nameOf(key)}>${token(key)}<span class="visually-hidden">${nameOf(key)}</span></th>`)}
            <th scope="col" title=${gettext("Net worth if the game ended now")}>${gettext("Worth")}</th>
          </tr>
        </thead>
        <tbody>${table.names.map((_, seat) => row(table, seat))}</tbody>
      </table>
      <p class="ledger-key" aria-hidden="true">
        <span><i class="stake is-first"></i>${gettext("Largest holder")}</span>
        <span><i class="stake is-second"></i>${gettext("Second largest")}</span>
      </p>
    </div>`;
}

function row({ game, before, names, you }, seat) {
  const { cash, shares, worth } = game.players[seat];
  const earlier = before?.players[seat];
  return html`
    <tr class=${seat === you ? "is-you" : ""}>
      <th scope="row">
        <span class="holder" title=${names[seat]}>${names[seat]}</span>
        <span class="cash"><span class="visually-hidden">${gettext("Cash")}</span> ${figure(cash, earlier?.cash, money)}</span>
      </th>
      ${game.chains.map((chain, index) => html`<td>${stake(chain, seat, shares[index], earlier?.shares[index])}</td>`)}
      <td class="worth">${figure(worth, worth, money)}</td>
    </tr>`;
}

function stake({ key, size, first, second }, seat, held, earlier) {
  if (!held) return html`<span class="stake is-none"><span class="visually-hidden">0</span></span>`;
  const place =
    size && ((first.includes(seat) && "is-first") || (second.includes(seat) && "is-second"));
  const said = { "is-first": gettext("Largest holder"), "is-second": gettext("Second largest") }[
    place
  ];
  return html`
    <span class="stake ${key} ${place || ""}">${figure(held, earlier)}</span>
    ${said ? html`<span class="visually-hidden">${said}</span>` : nothing}`;
}
