// Sends a player's requests. Those that cannot be undone are confirmed in a dialog first.

import { toast } from "../toast.js";
import { send } from "./connection.js";
import { confirmed, gettext } from "./parts.js";

/** Returns whether the request was sent, and tells the player if it was not. */
export function request(type, fields = {}) {
  const left = send({ type, ...fields });
  if (!left) toast(gettext("You are not connected just now. Try again in a moment."));
  return left;
}

async function requestIfSure(question, action, type, fields) {
  if (await confirmed(question, action)) request(type, fields);
}

export function expel(view, seat) {
  const question = gettext(
    "Expel %(name)s? Their seat becomes a zombie and ranks last, and nobody will win Elo from this game.",
    view.seats[seat],
  );
  return requestIfSure(question, gettext("Expel"), "expel", { seat });
}

export function leave(view) {
  return requestIfSure(costOfLeaving(view), gettext("Leave the game"), "leave");
}

function costOfLeaving(view) {
  const alone = view.seats.filter((seat) => seat.member).length === 1;
  if (view.free_to_leave || alone)
    return gettext("Leave this game? It costs you nothing now, but you cannot come back.");
  const points = document.getElementById("table").dataset.leavingCost;
  return view.rated
    ? gettext(
        "Leave this game? You will rank last, and lose Elo and %(points)s points of reputation. You cannot come back.",
        { points },
      )
    : gettext(
        "Leave this game? You will rank last, and lose %(points)s points of reputation. You cannot come back.",
        { points },
      );
}

export function concede() {
  return requestIfSure(
    gettext("Concede this game? It counts as an ordinary loss."),
    gettext("Concede"),
    "concede",
  );
}

export function abandon() {
  const question = gettext(
    "Abandon this game? If every player agrees, it ends with no winner and at no cost.",
  );
  return requestIfSure(question, gettext("Abandon the game"), "abandon");
}
