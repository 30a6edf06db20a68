// The button that asks for a hint, in a game against computer players alone.

import { ask } from "../site/posting.js";
import { toast } from "../site/toast.js";
import { element } from "./page.js";
import { gettext } from "./parts.js";
import { mustMove, ownSeat } from "./turns.js";

export class Hints {
  #button = element("hint");
  #latest = null;
  #isAsking = false;

  /** `onChange` is called when a hint is asked for, and when the answer comes. */
  constructor(onChange) {
    this.#button?.addEventListener("click", async () => {
      if (this.#isAsking) return;
      this.#isAsking = true;
      onChange();
      await this.#ask();
      this.#isAsking = false;
      onChange();
    });
  }

  /** The view with the hint for its position, if there is one, as a game's `hint`. */
  addTo(view) {
    if (!this.#button) return view;
    this.#button.hidden = !ownSeat(view);
    this.#button.disabled = !mustMove(view);
    return { ...view, hint: this.#for(view)?.move ?? null };
  }

  notice(view) {
    const text = this.#isAsking ? gettext("The computer is thinking…") : this.#for(view)?.text;
    return text && { key: `hint ${text}`, tone: "info", symbol: "robot", text };
  }

  #for(view) {
    return this.#latest?.version === view.version && mustMove(view) ? this.#latest : null;
  }

  async #ask() {
    const { answer, message } = await ask(this.#button.dataset.url, {});
    if (answer) this.#latest = answer;
    else toast(message, "warning");
  }
}
