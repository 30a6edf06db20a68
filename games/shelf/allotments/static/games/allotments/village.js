// Around the plot: the calendar, the market's prices, the show, and the neighbours.

import { gettext, html, icon, moving, ngettext, nothing, repeat } from "../../js/kit/kit.js";
import { diagram, plant, rosette, shed, village } from "./art.js";
import { CROPS, cropName, prizeOf, seasonName, WEEKS_A_SEASON } from "./names.js";
import { plantsOn, smallPlot } from "./plot.js";

export const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
export const seasonOf = (game) => Math.min(game.past_prices.length, 2);
export const coin = (value) => html`<b class="allot-coin">${value}</b>`;
export const plantCount = (count) => ngettext("%(count)s plant", "%(count)s plants", count);

/** What a seat made at the market and show that have just ended, until the next planting. */
export const latestTakings = (game, seat) =>
  game.week === game.past_prices.length * WEEKS_A_SEASON ? game.players[seat].seasons.at(-1) : null;

function gain(game, seat) {
  const latest = game.phase === "planting" && latestTakings(game, seat);
  return latest ? html`<i class="allot-gain">+${latest.market + sum(latest.show)}</i>` : nothing;
}

export function calendar({ game, viewpoint }) {
  const gone = game.week - seasonOf(game) * WEEKS_A_SEASON;
  const when = {
    planting: gettext("Week %(n)s of %(all)s", { n: gone + 1, all: WEEKS_A_SEASON }),
    market: gettext("Market day"),
    over: gettext("The year is over"),
  }[game.phase];
  return html`
    <div class="allot-sky">
      ${village(gone)}
      <p class="allot-sign"><strong>${seasonName(seasonOf(game))}</strong> ${when}</p>
      <p class="allot-purse">${gettext("Coins")} ${coin(game.players[viewpoint].coins)}${gain(game, viewpoint)}</p>
    </div>`;
}

/** The prices if the viewer's planting were the only one this week. */
function withPlanting(game, plan) {
  const added = plan.option?.move.squares ? plantsOn(game, plan.squares) : 0;
  const supply = game.supply.map((plants, crop) => plants + (crop === plan.crop ? added : 0));
  return { supply, prices: added ? game.prices_after[plan.packet][added] : game.prices };
}

export function market({ game }, plan) {
  const isOver = game.phase === "over";
  const { supply, prices } = isOver
    ? { prices: game.past_prices.at(-1) }
    : withPlanting(game, plan);
  const order = [...CROPS.keys()].sort((one, other) => prices[other] - prices[one]);
  const stall = (crop, place) => {
    const change = isOver ? 0 : Math.sign(prices[crop] - game.prices[crop]);
    return html`
      <li ${moving({ id: `stall ${crop}`, at: place })} data-spot="stall-${crop}" data-change=${change}>
        ${plant(crop)}
        <span class="allot-stall-name">${cropName(crop)}</span>
        ${coin(prices[crop])}
        <small class=${isOver || supply[crop] === game.supply[crop] ? "" : "is-changed"}>
          ${isOver ? nothing : plantCount(supply[crop])}</small>
      </li>`;
  };
  return html`
    <section class="allot-market">
      <h2>${gettext("Market prices")} <small>${gettext("The scarcest crop pays most")}</small></h2>
      <ol>${repeat(order, (crop) => crop, stall)}</ol>
    </section>`;
}

export function show({ game, draft, edit, viewpoint }, plan) {
  const standing = game.players[viewpoint].show;
  const prize = (each, number) => {
    const { name, rule, picture } = prizeOf(each);
    const pays = plan.option?.show[number] ?? standing[number];
    const change = pays - standing[number];
    const isOpen = draft.prize === number;
    return html`
      <button type="button" class="allot-prize" aria-pressed=${isOpen}
        @click=${() => edit({ prize: isOpen ? null : number })} @blur=${() => isOpen && edit({ prize: null })}>
        ${diagram(picture)}
        <strong>${name}</strong>
        <span class="allot-rule">${rule}</span>
        <span class="allot-rosette">${rosette}<b>${pays}</b>
          ${change ? html`<i class=${change > 0 ? "is-up" : ""}>${change > 0 ? "+" : "−"}${Math.abs(change)}</i>` : nothing}
        </span>
      </button>`;
  };
  return html`
    <section class="allot-show">
      <h2>${gettext("The show")} <small>${gettext("After each market, for what you keep")}</small></h2>
      ${game.prizes.map(prize)}
    </section>`;
}

export function neighbours(table) {
  const { game, names, viewpoint, playing } = table;
  const others = names.map((_, step) => (viewpoint + step) % names.length).slice(1);
  const neighbour = (seat) => {
    const hasChosen = game.players[seat].has_chosen;
    return html`
      <li>
        ${smallPlot(table, seat)}
        <p><span>${names[seat]}</span>${coin(game.players[seat].coins)}</p>
        ${gain(game, seat)}
        ${hasChosen && playing ? html`<span class="allot-ready" role="img" aria-label=${gettext("Has chosen")}>${icon("check")}</span>` : nothing}
      </li>`;
  };
  const size = [1, 2, 3, 6].filter((most) => others.length > most).length;
  return html`
    <div class="allot-others">
      ${others.length ? html`<ul class="allot-neighbours" data-size=${size} aria-label=${gettext("Neighbours")}>${others.map(neighbour)}</ul>` : shed}
      ${ledger(game.players[viewpoint])}
    </div>`;
}

function ledger({ seasons }) {
  const row = (number) => {
    const season = seasons[number];
    return html`<tr><th scope="row">${seasonName(number)}</th>
      <td>${season?.market ?? "–"}</td><td>${season ? sum(season.show) : "–"}</td></tr>`;
  };
  return html`
    <table class="allot-ledger">
      <thead><tr><td></td><th scope="col">${gettext("Market")}</th><th scope="col">${gettext("The show")}</th></tr></thead>
      <tbody>${[0, 1, 2].map(row)}</tbody>
    </table>`;
}
