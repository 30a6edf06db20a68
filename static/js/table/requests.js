// Sends a player's requests. Those that cannot be undone are confirmed in a dialog first.

import { toast } from "../toast.js";
import { send } from "./connection.js";
import { gettext } from "./parts.js";
import { confirmedWhile } from "./questions.js";
import { isAlone, ownSeat } from "./turns.js";

/** Returns whether the request was sent, and tells the player if it was not. */
export function request(type, fields = {}) {
  const left = send({ type, ...fields });
  if (!left) toast(gettext("You are not connected just now. Try again in a moment."));
  return left;
}

/** The question closes by itself if the player's game ends, or if `applies(view)` turns false. */
async function requestIfSure(applies, question, action, type, fields) {
  const stillApplies = (view) => ownSeat(view) && applies(view);
  if (await confirmedWhile(stillApplies, question, action)) request(type, fields);
}

export function expel(view, seat) {
  const question = view.rated
    ? gettext(
        "Expel %(name)s? Their seat becomes a zombie and ranks last, and nobody will win Elo from this game.",
        view.seats[seat],
      )
    : gettext("Expel %(name)s? Their seat becomes a zombie and ranks last.", view.seats[seat]);
  return requestIfSure((now) => now.seats[seat].expellable, question, gettext("Expel"), "expel", {
    seat,
  });
}

export function leave(view) {
  const question = costOfLeaving(view);
  return requestIfSure(
    (now) => costOfLeaving(now) === question,
    question,
    gettext("Leave the game"),
    "leave",
  );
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
    (now) => now.can_concede,
    gettext("Concede this game? It counts as an ordinary loss."),
    gettext("Concede"),
    "concede",
  );
}

export function abandon(view) {
  const question = isAlone(view)
    ? gettext("Abandon this game? It ends with no winner and at no cost.")
    : abandonTogether();
  return requestIfSure(() => true, question, gettext("Abandon the game"), "abandon");
}

export function agreeToAbandon() {
  const isOpen = (now) => now.proposal?.kind === "abandon";
  return requestIfSure(isOpen, abandonTogether(), gettext("Abandon the game"), "agree", {
    kind: "abandon",
  });
}

const abandonTogether = () =>
  gettext("Abandon this game? If every player agrees, it ends with no winner and at no cost.");
