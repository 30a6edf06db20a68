// The one sentence that says who must do what.

import { gettext, listed, ngettext } from "./parts.js";
import { mustMove } from "./turns.js";

const MOST_WINNERS_NAMED = 4; // more would fill a phone

/** `prompt()` is the game's own sentence, used while it is being played. */
export function sentence(view, prompt) {
  if (view.state === "abandoned") return gettext("The game was abandoned.");
  if (view.result) return outcome(view);
  if (view.coach && view.state === "finished") return gettext("The lesson is over.");
  if (view.device && mustMove(view))
    return gettext("%(name)s · %(prompt)s", { name: view.seats[view.you].name, prompt: prompt() });
  if (!view.paused) return prompt();
  return view.resumes_in_ms === null
    ? gettext("The game is paused.")
    : gettext("The game is about to go on.");
}

function outcome({ result, seats, you: own }) {
  const isShared = seats.some(
    ({ companion, member }) => companion && member === seats[own]?.member,
  );
  const you = isShared ? null : own;
  if (seats.length === 1)
    return gettext("The game is over, with a score of %(score)s.", { score: result.scores[0] });
  const first = seats.filter((_, seat) => result.ranks[seat] === 1);
  const sides = new Set(first.map(({ side }) => side));
  const winners = first.map(({ name }) => name);
  if (winners.length === 1 && result.ranks[you] === 1) return gettext("The game is over. You win!");
  if (winners.length > MOST_WINNERS_NAMED && result.ranks[you] !== 1)
    return gettext("The game is over. %(number)s players win.", { number: winners.length });
  if (winners.length > 1 && sides.size === 1 && typeof [...sides][0] === "number")
    return result.ranks[you] === 1
      ? gettext("The game is over. Your side wins!")
      : gettext("The game is over. %(winners)s win.", { winners: listed(winners) });
  return ngettext(
    "The game is over. %(winners)s wins.",
    "The game is over. %(winners)s share the win.",
    winners.length,
    {
      winners: listed(winners),
    },
  );
}
