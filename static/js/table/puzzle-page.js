// The entry point of a puzzle: one position of the member's own, in which they try moves.

import { ask } from "../site/posting.js";
import { toast } from "../site/toast.js";
import { announce, element, embedded } from "./page.js";
import { gettext } from "./parts.js";
import { loadGame, Stage } from "./stage.js";

const view = embedded("first-view");
const stage = new Stage(await loadGame(view), (move) => {
  answer(move);
  return true;
});

/** With null, the member gives up. */
async function answer(move) {
  element("coach").classList.add("is-waiting");
  const { answer: verdict, message } = await ask(element("table").dataset.answerUrl, { move });
  element("coach").classList.remove("is-waiting");
  if (!verdict?.is_good) stage.takeBack();
  if (!verdict) return toast(message);
  if (!move) stage.show({ ...view, hint: verdict.better });
  const miss = move ? gettext("Not yet") : gettext("The answer");
  element("coach-title").textContent = verdict.is_good ? gettext("Well found") : miss;
  element("coach-text").textContent = verdict.text;
  announce(verdict.text);
  if (verdict.is_good) {
    // The move stays on the board, as chosen.
    element("game").setAttribute("aria-busy", false);
    element("sentence").textContent = gettext("The puzzle is solved.");
  }
  if (verdict.better) {
    element("give-up").hidden = true;
    element("next-puzzle").hidden = element("in-replay").hidden = false;
    element("next-puzzle").focus();
  } else element("coach").scrollIntoView({ block: "nearest" });
}

element("give-up").addEventListener("click", () => stage.pending || answer(null));
stage.log.replace(view.log);
stage.show(view);
