// The player's own card. Nothing else on the screen depends on their role. Face down it is the
// same for all, and face up it has the same size and colours.

import { gettext, html, icon, listed } from "../../js/kit/kit.js";
import { emblem } from "./art.js";
import { roleName } from "./words.js";

export function ownCard(table) {
  const { game, draft, edit } = table;
  const isUp = Boolean(draft.isCardUp);
  const isFirst = game.phase === "night" && game.number === 1;
  const back = html`
    ${icon("eye")}
    <span>
      <b>${isFirst ? gettext("Tap to see who you are") : gettext("Tap to look at your card")}</b>
      <span>${gettext("Keep it hidden from your neighbours.")}</span>
    </span>`;
  return html`
    <button type="button" class="wolf-card" aria-expanded=${isUp} data-takes-focus @click=${() => edit({ isCardUp: !isUp })}>
      ${isUp ? face(table) : back}
    </button>`;
}

const textsOf = (table) => ({ wolf, seer, healer, villager })[table.game.card.role](table);

export function handInWords(table) {
  const [task, knowledge] = textsOf(table);
  return [`${roleName(table.game.card.role)}.`, knowledge, task].filter(Boolean).join(" ");
}

function face(table) {
  const { role } = table.game.card;
  const [task, knowledge] = textsOf(table);
  return html`
    ${emblem(role)}
    <span aria-live="polite"><b>${roleName(role)}</b> <span>${knowledge}</span> <span>${task}</span></span>`;
}

function wolf({ game, names, you }) {
  const { pack, tonight } = game.card;
  const mates = pack.filter((seat) => seat !== you && game.living.includes(seat));
  const hunted = new Set(tonight.map(([, prey]) => prey).filter((prey) => !pack.includes(prey)));
  const named = (seats) => ({ names: listed([...seats].map((seat) => names[seat])) });
  return [
    hunted.size
      ? gettext("Hunted tonight: %(names)s.", named(hunted))
      : gettext("By night, choose a victim. By day, act innocent."),
    mates.length ? gettext("Your pack: %(names)s.", named(mates)) : gettext("You hunt alone."),
  ];
}

function seer({ game, names }) {
  const found = (wanted) =>
    game.card.seen
      .filter(([seat, isWolf]) => isWolf === wanted && game.living.includes(seat))
      .map(([seat]) => names[seat]);
  const [wolves, others] = [found(true), found(false)];
  const known = [
    wolves.length && gettext("Wolf: %(names)s!", { names: listed(wolves) }),
    others.length && gettext("Not a wolf: %(names)s.", { names: listed(others) }),
  ].filter(Boolean);
  return known.length
    ? [gettext("Choose someone new each night."), known.join(" ")]
    : [gettext("Choose someone by night. At dawn this card says if they are a wolf.")];
}

function healer({ game, names }) {
  const name = names[game.card.chosen.at(-1)];
  return [
    gettext("Choose someone by night. The wolves cannot take them that night."),
    name && gettext("You last shielded %(name)s.", { name }),
  ];
}

function villager({ game, names }) {
  const name = names[game.card.chosen.at(-1)];
  return [
    gettext("By night, choose whom you suspect. By day, find the wolves and vote them out."),
    name && gettext("You last suspected %(name)s.", { name }),
  ];
}
