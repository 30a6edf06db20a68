// The review's part of the replay: the chart of chances, the costliest decisions, and trying again.

import { element, embedded, showPanel } from "./page.js";
import { gettext, percent } from "./parts.js";

const all = (selector) => document.querySelectorAll(selector);
const topOf = (part) => part.getBoundingClientRect().top;

export class Review {
  #findings = element("review-findings") && embedded("review-findings");
  #version = 0;
  /** The seat from whose side the board is shown, so that it fits the words about a move. */
  viewpoint = Number(element("review").dataset.viewpoint);

  /** `show(version, instead)` goes to a position. `instead` is a `{frame, log}` never played. */
  constructor(show, lastVersion) {
    for (const button of all(".moment [data-shows]")) {
      button.addEventListener("click", () => this.#showMoment(button, show));
    }
    for (const button of all("[data-opens=try-again]")) {
      button.addEventListener("click", () => this.#offerToTryAgain(button, lastVersion));
    }
    element("chart-switch")?.addEventListener("change", ({ target }) => {
      for (const chart of all("[data-chart]")) chart.hidden = chart.dataset.chart !== target.value;
    });
  }

  /** For when the board is drawn, since on a phone the review lies under it. */
  open() {
    if (!("shownFirst" in element("review").dataset)) return;
    const tab = document.querySelector("[aria-controls=review]");
    showPanel("review");
    const isUnderTheBoard = topOf(tab) > element("game").getBoundingClientRect().bottom;
    // A link to a later move is about the board.
    if (isUnderTheBoard && this.#version === 0) tab.scrollIntoView({ behavior: "instant" });
  }

  /** Follows the replay to a position. */
  update(version, isBetterMove) {
    this.#version = isBetterMove ? version - 1 : version;
    element("sentence").hidden = isBetterMove;
    element("better-move")?.toggleAttribute("hidden", !isBetterMove);
    all("[data-chart=chances] .chart-legend .number").forEach((figure, seat) => {
      const { expected, percents } = this.#findings;
      figure.textContent =
        expected[this.#version]?.[seat] ?? percent(percents[this.#version][seat] / 100);
    });
    for (const button of all(".moment-move")) {
      const isAfterIt = versionOf(button) + 1 === version;
      const isShown = isAfterIt && isBetterMove === (button.dataset.shows === "better");
      button.setAttribute("aria-pressed", isShown);
    }
  }

  #showMoment(button, show) {
    const version = versionOf(button);
    const { shows } = button.dataset;
    this.viewpoint = Number(button.closest(".moment").dataset.mover);
    if (shows === "better") show(version + 1, this.#findings.better[version]);
    else show(shows === "played" ? version + 1 : version);
    // On a phone the review lies under the board.
    if (topOf(element("game")) < 0) element("game").scrollIntoView();
  }

  #offerToTryAgain(button, lastVersion) {
    const { elements } = element("try-again").querySelector("form");
    const version = button.dataset.seat
      ? versionOf(button)
      : Math.min(this.#version, lastVersion - 1);
    elements.version.value = version;
    if (button.dataset.seat) elements.seat.value = button.dataset.seat;
    element("try-again-position").textContent = gettext(
      "A private, friendly game with no clocks begins just before move %(number)s, with the same deal. Computer players take the other seats.",
      { number: version + 1 },
    );
  }
}

const versionOf = (button) => Number(button.closest(".moment").dataset.version);
