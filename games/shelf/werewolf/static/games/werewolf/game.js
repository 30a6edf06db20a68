// The table of Werewolf: the sky with the news, the player's card, and the village.

import { classMap, gettext, html, ngettext, nothing, seat } from "../../js/kit/kit.js";
import { emblem, skyline } from "./art.js";
import { ownCard } from "./card.js";
import { story } from "./story.js";
import { outcome, roleName, wolvesLeft } from "./words.js";

export { handInWords } from "./card.js";

export function prompt({ game, you, yourMove, mayMove, waitingFor }) {
  const isNight = game.phase === "night";
  if (you !== null && !game.living.includes(you))
    return gettext("You are out, but your side can still win.");
  if (yourMove) {
    return isNight
      ? gettext("Read your card, then choose someone.")
      : gettext("Who is a wolf? Talk it over, then vote.");
  }
  const left = waitingFor.filter(Boolean).length;
  if (isNight)
    return ngettext(
      "%(count)s player has yet to choose.",
      "%(count)s players have yet to choose.",
      left,
    );
  return mayMove
    ? gettext("You can still change your vote.")
    : ngettext("%(count)s player has yet to vote.", "%(count)s players have yet to vote.", left);
}

/** A new phase turns the card face down. */
export const decision = ({ game }) => game.deaths.length;

export function followsSeed({ roles }, { shuffled }) {
  const order = ["wolf", "seer", "healer", "villager"];
  const cast = [...roles].sort((one, other) => order.indexOf(one) - order.indexOf(other));
  const cards = shuffled(cast.map((_, card) => String(card)));
  return cards.every((card, owner) => cast[card] === roles[owner]);
}

const roleOf = ({ game, views }, number) => views?.[number].card.role ?? game.roles[number];

export function seatNote(table, number) {
  const { game, names, views } = table;
  const role = roleOf(table, number);
  const choices = game.phase === "night" ? (views?.[number].card.tonight ?? []) : game.votes;
  const target = new Map(choices).get(number);
  const pointing = target === undefined ? "" : `→ ${names[target] ?? gettext("Nobody")}`;
  return [role && roleName(role), pointing].filter(Boolean).join(" ");
}

export function scoreInWords(table, number) {
  const { game } = table;
  if (!game.living.includes(number))
    return `${gettext("Out of the game")}, ${seatNote(table, number)}`;
  return ngettext("%(count)s vote", "%(count)s votes", votesFor(game, number));
}

export function draw(table) {
  const { game, you, views, playing, names } = table;
  const isOver = game.phase === "over";
  const hasCard = you !== null && !views && !isOver;
  return html`
    <div class="kit-felt is-crowded wolf-table" data-phase=${game.phase} data-size=${names.length > 12 ? "large" : "small"}>
      ${sky(table)}
      ${hasCard ? ownCard(table) : nothing}
      <ul class="wolf-village" aria-label=${gettext("The village")}>
        ${names.map((_, number) => house(table, number))}
      </ul>
      ${isOver ? story(table) : html`<div class="wolf-actions">${playing && table.mayMove ? actions(table) : nothing}</div>`}
    </div>`;
}

function sky(table) {
  const { game } = table;
  const { number, deaths, phase } = game;
  const title = {
    night: gettext("Night %(number)s", { number }),
    day: gettext("Day %(number)s", { number }),
    over: game.winner === "wolves" ? gettext("The wolves win") : gettext("The village wins"),
  }[phase];
  return html`
    <header class="wolf-sky">
      ${skyline}
      <h2>${title}</h2>
      ${phase === "over" ? nothing : html`<span>${wolvesLeft(game)}</span>`}
      <p>${deaths.length ? outcome(table, deaths.length - 1) : gettext("The village falls asleep. Not everyone is who they seem.")}</p>
    </header>`;
}

const ownVote = ({ game, you }) => new Map(game.votes).get(you);
const votesFor = (game, target) => game.votes.filter((vote) => vote[1] === target).length;
const moveFor = (game, target) => ({ type: game.phase === "night" ? "choose" : "vote", target });

/** A seat, null for nobody, or undefined. A choice made at night leaves the screen at once. */
function picked(table) {
  const { pending, draft, leftDraft, mayMove } = table;
  if (!mayMove) return undefined;
  const marked = pending ?? draft.pick ?? leftDraft;
  return marked ? marked.target : ownVote(table);
}

function pick({ game, edit, leaveDraft, yourMove }, target) {
  edit({ pick: { target } });
  if (yourMove) leaveDraft(moveFor(game, target));
}

function house(table, number) {
  const { game, names, mayMove, hint } = table;
  const [role, isAlive] = [roleOf(table, number), game.living.includes(number)];
  const classes = {
    "kit-plate": true,
    "is-out": !isAlive,
    "is-wolf": role === "wolf",
    "is-hinted": hint?.target === number,
  };
  const chooser = () =>
    html`<button type="button" class="kit-chooser" aria-label=${names[number]} aria-pressed=${picked(table) === number} @click=${() => pick(table, number)}></button>`;
  return html`
    <li class=${classMap(classes)}>
      ${seat(table, number)}
      ${role ? emblem(role) : nothing}
      ${isAlive ? nothing : html`<span class="visually-hidden">${gettext("Out of the game")}</span>`}
      ${tally(game, number)}
      ${mayMove && game.card.targets.includes(number) ? chooser() : nothing}
    </li>`;
}

function tally(game, target) {
  const votes = votesFor(game, target);
  if (!votes) return nothing;
  const leads = game.votes.every(([, other]) => other === target || votesFor(game, other) < votes);
  const label = ngettext("%(count)s vote", "%(count)s votes", votes);
  return html`<b class="wolf-tally ${leads ? "is-leading" : ""}" role="img" aria-label=${label} title=${label}>${votes}</b>`;
}

function actions(table) {
  const { game, move } = table;
  const target = picked(table);
  const isReady = target !== undefined && target !== ownVote(table);
  const send = () => {
    if (!isReady) return;
    table.edit({ isCardUp: false });
    move(moveFor(game, target), { isConfirmed: true });
  };
  const nobody = html`
    <button type="button" class="button wolf-nobody" aria-pressed=${target === null} @click=${() => pick(table, null)}>
      ${gettext("Nobody")}${tally(game, null)}
    </button>`;
  return html`
    ${game.card.targets.includes(null) ? nobody : nothing}
    <button type="button" class="button brass" data-action="send" aria-disabled=${!isReady} @click=${send}>${sendLabel(table, target)}</button>`;
}

function sendLabel(table, target) {
  const name = table.names[target];
  if (target === undefined) return gettext("Tap a player");
  if (table.game.phase === "night") return gettext("Choose %(name)s", { name });
  if (target === ownVote(table)) return gettext("Your vote is in");
  return name ? gettext("Vote out %(name)s", { name }) : gettext("Vote to spare everyone");
}
