// Reads out the viewer's hand, the scores or the last move, at a key or a button.

import { render } from "../../vendor/lit-html/lit-html.js";
import { cardName, DECK } from "../kit/cards.js";
import { announce } from "./page.js";
import { gettext, listed } from "./parts.js";
import { inWords } from "./plain/values.js";

const MOST_MOVES = 3; // a turn. In a game alone, every move is the last mover's.
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";

/** What a game that has no `handInWords` keeps under `hand`. */
function usualHand({ game }) {
  const hand = game?.hand;
  if (!hand) return gettext("This game does not say what you hold.");
  const areCards = hand.cards?.every?.((code) => DECK.includes(code));
  return areCards ? listed(hand.cards.map(cardName)) : inWords(hand);
}

function textOf(template) {
  const box = document.createElement("p");
  render(template, box);
  return box.textContent.replace(/\s+/g, " ").trim();
}

/** Each takes the game's code, and the stage's `table` and `log`. */
export const READINGS = {
  hand(code, { table }) {
    if (table.you === null) return gettext("You are watching, so the hands are hidden.");
    return (code.handInWords ?? usualHand)(table) || gettext("Your hand is empty.");
  },
  scores(code, { table }) {
    const scoreOf = code.scoreInWords ?? code.seatNote;
    const said = table.names.flatMap((name, seat) => {
      const score = textOf(scoreOf?.(table, seat));
      return score ? gettext("%(name)s: %(score)s.", { name, score }) : [];
    });
    return said.join(" ") || gettext("This game shows no scores.");
  },
  move: (_code, { log }) =>
    log.latestTurn(MOST_MOVES).join(" ") || gettext("Nobody has moved yet."),
};

/** A letter alone would be taken by a screen reader, and pressed by speech input by accident. */
export function setUpReadOut(code, stage) {
  const buttons = [...document.querySelectorAll("[data-reads]")];
  for (const button of buttons) {
    const reading = READINGS[button.dataset.reads];
    button.addEventListener("click", () => announce(reading(code, stage)));
  }
  document.addEventListener("keydown", (press) => {
    if (!press.altKey || !press.shiftKey || press.ctrlKey || press.metaKey) return;
    // The key's place is used, since Alt and Shift change the character that it gives.
    const button = buttons.find((_, index) => press.code === `Digit${index + 1}`);
    if (!button || press.target.matches(TYPED_IN) || document.querySelector("dialog[open]")) return;
    press.preventDefault();
    if (!press.repeat) button.click();
  });
}
