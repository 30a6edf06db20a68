// The panel under the hand, where the decision of the moment is made or explained.

import { gettext, html, icon, listed, money, ngettext, nothing } from "../../js/kit/kit.js";
import { cart } from "./cart.js";
import { decorate, KEYS, letterOf, nameOf, token } from "./chains.js";
import { chainChoice } from "./choices.js";
import { disposal } from "./disposal.js";
import { standings, whoWouldWin } from "./ending.js";
import { mergerSummary } from "./merger.js";
import { allHands } from "./open-hands.js";
import { effectSentence, isPlayable, mayPlace, previewed } from "./tiles.js";

const DECISIONS = {
  found: chainChoice,
  survivor: chainChoice,
  next_defunct: chainChoice,
  dispose: disposal,
  buy: cart,
};

export function desk(table) {
  const decide = table.yourMove && DECISIONS[table.game.phase];
  return html`
    <section class="desk ${decide ? "is-deciding" : ""} ${table.pending ? "is-sent" : ""}" data-phase=${table.game.phase}
        aria-label=${gettext("Your move")} tabindex="-1" data-takes-focus>
      ${decide ? decide(table) : explanation(table)}
    </section>`;
}

function explanation(table) {
  const { game, playing } = table;
  const tile = previewed(table);
  if (tile) return tilePreview(table, tile);
  if (table.views) return allHands(table);
  if (!playing) return standings(table);
  if (game.merger) return mergerSummary(table);
  return html`
    ${prices(game)}
    <div class="desk-note">
      <h2>${heading(table)}</h2>
      ${aside(table)}
    </div>
    ${purse(table)}`;
}

function aside(table) {
  const { game, news, yourMove } = table;
  if (game.may_end)
    return html`<p class="may-end">${icon("flag")} ${gettext("The game can now be ended.")} ${whoWouldWin(table)}</p>`;
  if (news.length)
    return html`<p class="news muted">${news.slice(-2).map((line) => html`<span>${decorate(line)}</span> `)}</p>`;
  return yourMove
    ? html`<p class="muted">${gettext("Point at a tile, or tap it, to see what it would do.")}</p>`
    : nothing;
}

/** For a phone, where the market is a scroll away. A screen reader has the market itself. */
function prices({ chains }) {
  const tags = chains
    .filter(({ size }) => size)
    .map(
      ({ key, price }) =>
        html`<span class="number ${key}"><b>${letterOf(key)}</b> ${money(price)}</span>`,
    );
  return tags.length ? html`<p class="prices" aria-hidden="true">${tags}</p>` : nothing;
}

/** The viewer's cash and shares, which on a phone are otherwise a scroll away. */
function purse({ game, you }) {
  const own = game.players[you];
  const stake = (key, held) =>
    html`<span class="number">${token(key)}<span class="visually-hidden">${nameOf(key)}</span> ${held}</span>`;
  return html`
    <p class="purse">
      ${own ? html`<b>${gettext("You have %(cash)s", { cash: money(own.cash) })}</b>` : nothing}
      ${own?.shares.map((held, chain) => (held ? stake(KEYS[chain], held) : nothing))}
      <small>${ngettext("%(count)s tile in the bag", "%(count)s tiles in the bag", game.tiles_left)}</small>
    </p>`;
}

function heading({ game, names, you, yourMove }) {
  if (yourMove) return gettext("Place a tile");
  const next = you !== null && (game.turn + 1) % names.length === you;
  const name = names[game.turn];
  if (game.turn === you) return gettext("Your turn");
  return next
    ? gettext("%(name)s is playing, and you are next", { name })
    : gettext("%(name)s is playing", { name });
}

function tilePreview(table, tile) {
  const confirmable = table.draft.tapped === tile.tile && mayPlace(table) && isPlayable(tile);
  return html`
    ${prices(table.game)}
    <div class="desk-note">
      <p class="tile-effect" role=${confirmable ? "status" : nothing}>${decorate(effectSentence(tile))}</p>
      ${tile.effect === "found" ? html`<p class="muted">${gettext("You choose the chain, and its founder gets a free share.")}</p>` : nothing}
      ${tile.survivors?.length === 1 ? tile.chains.slice(1).map((key) => whoIsPaid(table, key)) : nothing}
      ${
        confirmable
          ? html`
        <button type="button" class="button primary wide" @click=${() => table.move({ type: "place", tile: tile.tile }, { isConfirmed: true })}>
          ${gettext("Place %(tile)s", tile)}
        </button>`
          : nothing
      }
    </div>
    ${table.views ? nothing : purse(table)}`;
}

function whoIsPaid({ game, names }, key) {
  const paid = game.would_pay[key]?.[0];
  if (!paid?.some(Boolean)) return nothing;
  const amounts = [...new Set(paid)].filter(Boolean).sort((one, other) => other - one);
  const payments = amounts.map((amount) => {
    const payees = names.filter((_, seat) => paid[seat] === amount);
    return ngettext("%(amount)s to %(names)s", "%(amount)s each to %(names)s", payees.length, {
      amount: money(amount),
      names: listed(payees),
    });
  });
  const facts = { chain: nameOf(key), payments: listed(payments) };
  const sentence = game.bank_competes
    ? gettext("%(chain)s would pay %(payments)s, unless the bank outranks them.", facts)
    : gettext("%(chain)s would pay %(payments)s.", facts);
  return html`<p class="muted">${sentence}</p>`;
}
