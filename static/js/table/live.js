// A table being played: joins the stage to the socket, and keeps its clocks running.

import { render } from "../../vendor/lit-html/lit-html.js";
import { toast } from "../toast.js";
import { alertIfDue } from "./alerts.js";
import { hear, send } from "./connection.js";
import { gameNotices } from "./game-notices.js";
import { menu } from "./menu.js";
import { drawNotices } from "./notices.js";
import { request } from "./requests.js";
import { firstView, Stage } from "./stage.js";
import { recall, remember } from "./storage.js";
import "./tabs.js";
import { timeNotices } from "./time-notices.js";
import { mustMove } from "./turns.js";

const TICK_MS = 250;
const SUSPICIOUS_DRIFT_MS = 2000;
const LAST_LOOK = `last-look-${firstView.id}`;

let movedAt = performance.now();
let seenVersion = null;
let forcedVersion = null;
let fetchingLog = false;

const stage = new Stage((move, { forced }) => {
  const { version } = stage.view;
  if (!forced) return request("move", { version, move });
  if (forcedVersion === version) return false;
  forcedVersion = version;
  return send({ type: "move", version, move });
});

function show(view) {
  if (view.version !== stage.view?.version) movedAt = performance.now();
  if (!stage.log.extend(view)) fetchLog();
  stage.show(view);
  if (stage.lastLook?.version === view.version)
    remember("sessionStorage", LAST_LOOK, stage.lastLook);
  render(menu(view), document.getElementById("table-menu"));
  tick();
  if (document.hidden || !mustMove(view)) return;
  if (seenVersion !== view.version && send({ type: "seen", version: view.version }))
    seenVersion = view.version;
  if (seenVersion === view.version) stage.makeForcedMove();
}

async function fetchLog() {
  if (fetchingLog) return;
  fetchingLog = true;
  // After a failure the next view finds the same gap, and asks again.
  const lines = await fetch(`/api/tables/${firstView.id}/log`)
    .then((answer) => answer.ok && answer.json())
    .catch(() => null);
  fetchingLog = false;
  if (!lines) return;
  const grew = lines.length > stage.log.lines.length;
  if (grew) stage.log.replace(lines);
  if (!stage.log.extend(stage.view) && grew) fetchLog();
  stage.draw();
}

function tick() {
  const { view, age } = stage;
  stage.drawSeats();
  drawNotices([...gameNotices(view, age), ...timeNotices(view, age, performance.now() - movedAt)]);
  alertIfDue(view, age);
}

function askAgain() {
  seenVersion = null;
  send({ type: "refresh" });
}

// The monotonic timer may stand still while the computer sleeps. The wall clock is never believed,
// but when the two part ways it is time to ask the server.
let drift = Date.now() - performance.now();
function watchForSleep() {
  const earlier = drift;
  drift = Date.now() - performance.now();
  if (Math.abs(drift - earlier) > SUSPICIOUS_DRIFT_MS) askAgain();
}

hear("view", show);
hear("open", () => (seenVersion = forcedVersion = null));
hear("reconnecting", () => stage.takeBack());
hear("refused", ({ code, message }) => {
  // Another tab of the same player may have sent the same forced move first.
  const unasked =
    code === "stale" && forcedVersion !== null && stage.view.version - forcedVersion <= 1;
  if (!unasked) toast(message, "warning");
  stage.takeBack();
});
document.addEventListener("visibilitychange", () => document.hidden || askAgain());

stage.lastLook = recall("sessionStorage", LAST_LOOK);
show(firstView);
// The socket may have opened, and sent its view, while the game's folder was still loading.
askAgain();
setInterval(() => {
  watchForSleep();
  tick();
}, TICK_MS);
