// The dialog that reports a player, or one of their moves, to the moderators.

import { render } from "../../vendor/lit-html/lit-html.js";
import { element } from "./page.js";
import { html, keyed } from "./parts.js";

/** `lines()` is the log as it stands. */
export function setUpReports(lines) {
  const form = element("report")?.querySelector("form");
  if (!form) return;
  const { player, move } = form.elements;

  function offerMoves() {
    const seat = Number(player.selectedOptions[0].dataset.seat);
    const opensMove = (line, index, all) =>
      line.seat === seat && all[index - 1]?.version !== line.version;
    const option = ({ version, stored_as: stored = version, text }) =>
      html`<option value=${stored}>${version}. ${text}</option>`;
    render(keyed(player.value, lines().filter(opensMove).reverse().map(option)), move);
  }

  player.addEventListener("change", offerMoves);
  document.querySelector("[data-opens=report]").addEventListener("click", offerMoves);
  form.addEventListener("submit", () => element("report").close());
}
