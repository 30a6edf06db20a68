// Tells a player who has gone from the game how they went, and what it cost them.

import { ask } from "./api.js";
import { button } from "./draw-notices.js";
import { gettext, html } from "./parts.js";
import { request } from "./requests.js";

let cost = "";
/** The game's state when the cost was asked for. Its end can change the cost. */
let askedWhile = null;

/** The server knows the cost. The notices are drawn often, so its answer soon shows. */
async function askForCost(view) {
  askedWhile = view.state;
  cost = (await ask(`/api/tables/${view.id}/departure`)).answer?.cost ?? cost;
}

export const hasDeparted = (view) => view.seats[view.you]?.status === "zombie";

/** What happened to the viewer, whether or not the game goes on. */
export function ownDeparture(view) {
  if (askedWhile !== view.state) askForCost(view);
  const what =
    {
      expelled: gettext("You were expelled, because you did not move in time."),
      removed: gettext("You lost your seat when your account was suspended."),
    }[view.seats[view.you].departure] ?? gettext("You have left the game.");
  return `${what} ${cost}`.trim();
}

export function departureNotice(view) {
  // A player who takes their seat back may go again, at another cost.
  if (!hasDeparted(view)) [cost, askedWhile] = ["", null];
  if (view.state !== "playing" || !hasDeparted(view)) return null;
  if (view.seats[view.you].may_return) return offerToReturn(view);
  const text = `${ownDeparture(view)} ${gettext("The game goes on without you, and you may watch.")}`;
  const actions = [html`<a class="button small" href="/">${gettext("Back to the lobby")}</a>`];
  return { key: "departure", tone: "info", symbol: "zombie", text, actions };
}

function offerToReturn(view) {
  const offer = view.seats[view.you].place_counts
    ? gettext("A computer player stands in. Come back now, and your place still counts.")
    : gettext("A computer player stands in. You can come back, but will rank last.");
  const text = `${ownDeparture(view)} ${offer} ${gettext("If you finish, you get most of the penalty back.")}`;
  const actions = [button(gettext("Take my seat back"), () => request("return"), "primary")];
  return { key: "return", tone: "warn", symbol: "robot", text, actions };
}
