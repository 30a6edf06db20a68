// On a shared device, hides a game with secrets until the next player has it in their hands.

import { render } from "../../vendor/lit-html/lit-html.js";
import { element } from "./page.js";
import { gettext, html, icon, nothing } from "./parts.js";
import { request } from "./requests.js";
import { ownSeat } from "./turns.js";

// The second tap of whoever has just moved must not show the next player's hand.
const DEAF_FOR_MS = 700;

/** The seat that the table was last uncovered for. */
let shownTo = null;
let coveredAt = 0;

/**
 * Call it before the view is drawn.
 * @param {import("../site/messages.js").View} view
 */
export function drawCover(view) {
  const cover = /** @type {HTMLDialogElement} */ (element("cover"));
  if (!cover) return;
  if (!view.device?.has_secrets || !ownSeat(view)) return cover.close();
  if (view.you === shownTo) return;
  shownTo = null;
  element("announcer").replaceChildren(); // it may have read out the last player's hand
  const { name } = view.seats[view.you];
  const ifMeant = (act) => () => performance.now() - coveredAt > DEAF_FOR_MS && act();
  const uncover = () => {
    shownTo = view.you;
    cover.close();
  };
  const takeBack = () => request("take_back", { version: view.version });
  render(
    html`
      ${icon("eye-closed")}
      <h2 id="cover-title">${gettext("Pass the device to %(name)s.", { name })}</h2>
      <button type="button" class="button brass large" autofocus @click=${ifMeant(uncover)}>${gettext("I am %(name)s", { name })}</button>
      ${view.can_take_back ? html`<button type="button" class="button small" @click=${ifMeant(takeBack)}>${icon("undo")}${gettext("Take back the last move")}</button>` : nothing}`,
    cover,
  );
  if (cover.open) return;
  coveredAt = performance.now();
  cover.oncancel = (event) => event.preventDefault();
  cover.showModal();
}
