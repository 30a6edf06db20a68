// The entry point of a big screen, which the whole room watches.

import { connect } from "./connection.js";
import { element, embedded } from "./page.js";
import { PlayedTable } from "./played-table.js";
import { loadGame } from "./stage.js";

const firstView = embedded("first-view");
connect();
new PlayedTable(await loadGame(firstView)).start(firstView);

const fill = element("fill-screen");
fill.hidden = !document.fullscreenEnabled;
fill.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", () => (fill.hidden = !!document.fullscreenElement));

// Nobody touches this screen, so it would go to sleep. A hidden page loses its lock.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
