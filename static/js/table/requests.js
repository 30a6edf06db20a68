// A player's requests, and the menu that offers them. Those that cannot be undone are confirmed first.

import { ask } from "../site/posting.js";
import { toast } from "../site/toast.js";
import { expectOwnChange } from "./attention.js";
import { send, sendOnceConnected } from "./connection.js";
import { gettext, html, icon, nothing } from "./parts.js";
import { confirmedWhile } from "./questions.js";
import { arePartners, isAlone, ownSeat } from "./turns.js";

/**
 * Returns whether the request was sent, and tells the player if it was not.
 * @param {import("../site/messages.js").TableRequest["type"]} type
 * @param {any} fields
 */
export function request(type, fields = {}) {
  const left = (type === "move" ? sendOnceConnected : send)({ type, ...fields });
  if (left) expectOwnChange(true);
  else toast(gettext("You are not connected just now. Try again in a moment."));
  return left;
}

/** The question closes by itself if the player's game ends, or if `applies(view)` turns false. */
async function requestIfSure(applies, question, action, type, fields) {
  const stillApplies = (view) => ownSeat(view) && applies(view);
  if (await confirmedWhile(stillApplies, question, action)) request(type, fields);
}

export function expel(view, seat) {
  const player = view.seats[seat];
  const question = [
    view.stand_in
      ? gettext("Expel %(name)s? A computer player will stand in for them.", player)
      : gettext("Expel %(name)s? Their seat becomes a zombie and ranks last.", player),
    view.rated && whoWinsElo(view),
  ];
  return requestIfSure(
    (now) => now.seats[seat].expellable,
    question.filter(Boolean).join(" "),
    gettext("Expel"),
    "expel",
    { seat },
  );
}

function whoWinsElo(view) {
  if (view.rates_stayers) return gettext("Those who stay will be rated by their final ranks.");
  return view.stand_in
    ? gettext("Unless they come back, nobody will win Elo from this game.")
    : gettext("Nobody will win Elo from this game.");
}

/** The server works out the cost, which depends on the clock and on the player's other games. */
export async function leave(view) {
  const { answer: cost, message } = await ask(`/api/tables/${view.id}/leaving-cost`);
  if (!cost) return toast(message);
  const isLate = (shown) => ownSeat(shown).status === "out_of_time";
  const gone = (shown) => shown.seats.map(({ departure }) => departure).join();
  return requestIfSure(
    (now) => gone(now) === gone(view) && (isLate(view) || !isLate(now)),
    cost.text,
    gettext("Leave the game"),
    "leave",
  );
}

const concedeOutright = () => gettext("Concede this game? It counts as an ordinary loss.");

function concede(view) {
  const mustAsk = view.seats.some(
    (seat, number) =>
      seat.member && arePartners(view, view.you, number) && !view.device?.seats.includes(number),
  );
  return requestIfSure(
    (now) => now.can_concede,
    mustAsk
      ? gettext("Propose to concede? If your partner agrees, it is an ordinary loss for you both.")
      : concedeOutright(),
    mustAsk ? gettext("Propose it") : gettext("Concede"),
    "concede",
  );
}

const agreeIfSure = (kind, question, action) =>
  requestIfSure((now) => now.proposal?.kind === kind, question, action, "agree", { kind });

export const agreeToConcede = () => agreeIfSure("concede", concedeOutright(), gettext("Concede"));

function abandon(view) {
  const question = isAlone(view)
    ? gettext("Abandon this game? It ends with no winner and at no cost.")
    : abandonTogether();
  return requestIfSure(() => true, question, gettext("Abandon the game"), "abandon");
}

export const agreeToAbandon = () =>
  agreeIfSure("abandon", abandonTogether(), gettext("Abandon the game"));

const abandonTogether = () =>
  gettext("Abandon this game? If every player agrees, it ends with no winner and at no cost.");

const item = (name, label, act) =>
  html`<button type="button" @click=${act}>${icon(name)}${label}</button>`;

export function menu(view) {
  if (!ownSeat(view)) return nothing;
  const alone = isAlone(view);
  return html`
    <hr>
    ${view.can_take_back ? item("undo", view.device ? gettext("Take back the last move") : gettext("Take back my move"), () => request("take_back", { version: view.version })) : nothing}
    ${view.paused ? nothing : item("pause", alone ? gettext("Pause") : gettext("Propose a pause"), () => request("pause"))}
    ${view.can_abandon ? item("close", alone ? gettext("Abandon the game") : gettext("Propose to abandon"), () => abandon(view)) : nothing}
    ${view.can_concede ? item("flag", gettext("Concede"), () => concede(view)) : nothing}
    ${item("leave", gettext("Leave the game"), () => leave(view))}`;
}
