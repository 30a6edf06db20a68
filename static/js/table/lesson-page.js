// The entry point of the tutorial. The server keeps nothing, so each request carries all of the
// learner's moves, and the tab remembers them through a reload.

import { ask } from "../site/posting.js";
import { recall, remember } from "../site/storage.js";
import { toast } from "../site/toast.js";
import { announce, element, embedded } from "./page.js";
import { gettext } from "./parts.js";
import { loadGame, Stage } from "./stage.js";

const RIVAL_MOVE_MS = 900;

const firstView = embedded("first-view");
const storageKey = `lesson-${firstView.game_key}`;
let moves = [];
const stage = new Stage(await loadGame(firstView), (move) => {
  play(move);
  return true;
});

/** `{views}` that follow the last of these moves, or `{message}` if there are none. */
async function askServer(played) {
  const query = new URLSearchParams({ moves: JSON.stringify(played) });
  const reply = await ask(`${element("table").dataset.lessonUrl}?${query}`);
  return reply.answer ?? reply;
}

async function play(move) {
  const { views, message } = await askServer([...moves, move]);
  if (!views) {
    toast(message);
    return stage.takeBack();
  }
  moves.push(move);
  remember("sessionStorage", storageKey, moves);
  for (const view of views) {
    show(view);
    if (view !== views.at(-1)) await new Promise((done) => setTimeout(done, RIVAL_MOVE_MS));
  }
}

function show(view) {
  stage.log.replace(view.log);
  stage.show(view);
  const { coach, hint } = view;
  const isOver = view.state === "finished";
  const rivalsPlay = !hint && !isOver;
  element("coach").classList.toggle("is-waiting", rivalsPlay);
  if (rivalsPlay) return;
  element("coach-title").textContent = coach.title;
  element("coach-text").textContent = coach.text;
  element("coach-step").textContent = isOver ? "" : gettext("%(step)s of %(steps)s", coach);
  element("coach-end").hidden = !isOver;
  if (isOver) element("coach").scrollIntoView({ block: "nearest" });
  announce(coach.text);
}

async function resume() {
  const saved = recall("sessionStorage", storageKey);
  const view = saved && (await askServer(saved)).views?.at(-1);
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  // Whoever opens the lesson again after finishing it wants its beginning.
  if (!view || (view.state === "finished" && !isReload)) return show(firstView);
  moves = saved;
  show(view);
}

element("start-again").addEventListener("click", () => {
  remember("sessionStorage", storageKey, null);
  location.reload();
});
resume();
