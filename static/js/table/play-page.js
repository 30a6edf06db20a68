// The entry point of the page on which a game is played or watched.

import { connect } from "./connection.js";
import { embedded } from "./page.js";
import { PlayedTable } from "./played-table.js";
import { loadGame } from "./stage.js";
import { setUpTabs } from "./tabs.js";

const firstView = embedded("first-view");
setUpTabs();
// The socket opens while the game's own scripts load.
connect(firstView.id);
new PlayedTable(await loadGame(firstView)).start(firstView);
