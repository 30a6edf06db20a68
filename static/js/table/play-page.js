// The entry point of the page on which a game is played or watched.

import { setUpChannels, watchUnreadChat } from "./chat.js";
import { drawConfirmation } from "./confirming.js";
import { connect } from "./connection.js";
import { setUpNotes } from "./notes.js";
import { embedded } from "./page.js";
import { PlayedTable } from "./played-table.js";
import { loadGame } from "./stage.js";
import { TurnBasedTools } from "./turn-based-tools.js";

const firstView = embedded("first-view");
const own = firstView.you === null ? null : embedded("own-part");
watchUnreadChat(firstView.id, own?.unreadLines ?? null);
setUpChannels(firstView);
connect();
const table = new PlayedTable(await loadGame(firstView));
table.start(firstView);

if (own) {
  const { stage } = table;
  const tools = firstView.pace && new TurnBasedTools(stage, own);
  setUpNotes(firstView.id, own.notes);
  stage.confirmsMoves = own.confirmsMoves;
  stage.onDraw = () => {
    drawConfirmation(stage);
    tools?.draw();
  };
  stage.onDraw();
}
