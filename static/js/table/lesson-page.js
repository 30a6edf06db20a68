// The entry point of the tutorial. The server keeps nothing, so each request carries all of the learner's moves.

import { toast } from "../toast.js";
import { announce } from "./announcer.js";
import { element, embedded } from "./page.js";
import { gettext } from "./parts.js";
import { loadGame, Stage } from "./stage.js";

const RIVAL_MOVE_MS = 900;

const firstView = embedded("first-view");
const moves = [];
const stage = new Stage(await loadGame(firstView), (move) => {
  play(move);
  return true;
});

async function play(move) {
  const query = new URLSearchParams({ moves: JSON.stringify([...moves, move]) });
  const answer = await fetch(`${element("table").dataset.lessonUrl}?${query}`)
    .then((response) => response.json())
    .catch(() => ({
      message: gettext("That did not go through. Check your connection and try again."),
    }));
  if (!answer.views) {
    toast(answer.message);
    return stage.takeBack();
  }
  moves.push(move);
  for (const view of answer.views) {
    show(view);
    if (view !== answer.views.at(-1)) await new Promise((done) => setTimeout(done, RIVAL_MOVE_MS));
  }
}

function show(view) {
  stage.log.replace(view.log);
  stage.show(view);
  const { coach, hint, result } = view;
  const rivalsPlay = !hint && !result;
  element("coach").classList.toggle("is-waiting", rivalsPlay);
  if (rivalsPlay) return;
  element("coach-title").textContent = coach.title;
  element("coach-text").textContent = coach.text;
  element("coach-step").textContent = result ? "" : gettext("%(step)s of %(steps)s", coach);
  element("coach-end").hidden = !result;
  announce(coach.text);
}

show(firstView);
