// "Confirm my moves": the board shows the chosen move, and these buttons send it or take it back.

import { render } from "../../vendor/lit-html/lit-html.js";
import { element } from "./page.js";
import { gettext, html, icon, nothing } from "./parts.js";

export function drawConfirmation(stage) {
  const root = element("confirmation");
  const wasShown = root.childElementCount > 0;
  const hadFocus = root.contains(document.activeElement);
  render(stage.isHolding ? buttons(stage) : nothing, root);
  if (stage.isHolding && !wasShown) root.lastElementChild.focus({ preventScroll: true });
  if (hadFocus && !stage.isHolding)
    element("game").querySelector("[data-takes-focus]")?.focus({ preventScroll: true });
}

function buttons(stage) {
  const onKey = (event) => {
    if (event.key === "Escape") stage.takeBack();
    // A key that was held down to choose the move must not confirm it too.
    if (event.repeat) event.preventDefault();
  };
  return html`
    <button type="button" class="button" @click=${() => stage.takeBack()} @keydown=${onKey}>${icon("undo")}${gettext("Take it back")}</button>
    <button type="button" class="button primary" @click=${() => stage.confirm()} @keydown=${onKey}>${icon("check")}${gettext("Confirm my move")}</button>`;
}
