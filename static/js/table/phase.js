// A timed phase: the time that is left, and the draft that is played if it runs out.

import { shortSpan } from "../site/spans.js";
import { hear, send } from "./connection.js";
import { element } from "./page.js";
import { gettext } from "./parts.js";
import { clockFace, isPhaseEnding, phaseLeft, timeInWords } from "./turns.js";

const DRAFT_AT_MOST_EVERY_MS = 500;
const EVERY_KEY_COUNTS_FROM_MS = 2000;

export function drawPhase(view, age) {
  const [badge, left] = [element("phase"), phaseLeft(view, age)];
  badge.hidden = left === null;
  if (left === null) return;
  element("phase-time").textContent = view.pace ? shortSpan(left) : clockFace(left);
  badge.classList.toggle("is-low", isPhaseEnding(view, left));
  badge.title = gettext("%(time)s left for everyone to move", {
    time: timeInWords(view, left),
  });
  badge.setAttribute("aria-label", badge.title);
}

/** The server ignores a draft that comes too late, so the latest can always be sent again. */
export class DraftSender {
  #latest = null;
  #timer = null;
  #wasPaused = false;

  constructor() {
    hear("open", () => this.#send());
    hear("view", ({ paused }) => {
      if (this.#wasPaused && !paused) this.#send();
      this.#wasPaused = paused;
    });
    document.addEventListener("visibilitychange", () => this.#timer && this.#send());
  }

  leave(move, view, age) {
    const left = phaseLeft(view, age);
    if (left === null) return;
    this.#latest = { type: "draft", version: view.version, move };
    if (left < EVERY_KEY_COUNTS_FROM_MS) this.#send();
    else this.#timer ??= setTimeout(() => this.#send(), DRAFT_AT_MOST_EVERY_MS);
  }

  #send() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (this.#latest) send(this.#latest);
  }
}
