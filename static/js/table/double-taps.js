// The first half of a double click or a double tap can put something new under the pointer: "Place"
// gives way to a share for sale, "Agree" to "Withdraw". The second half must not press it.

import { isTap } from "./taps.js";

// A browser counts a mouse's clicks in `detail`, but does not reliably count taps.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;

/** `currentDecision()` names the decision on the table. The same button may serve several. */
export function ignoreStraySecondClicks(currentDecision) {
  let first = null;
  addEventListener(
    "click",
    (click) => {
      const control = click.target.closest("button, a, summary");
      const decision = currentDecision();
      const hasChanged = control !== first?.control || decision !== first?.decision;
      if (isSecondHalf(click, first?.click) && hasChanged) {
        click.preventDefault();
        click.stopImmediatePropagation();
      } else {
        first = { click, control, decision };
      }
    },
    { capture: true },
  );
}

function isSecondHalf(click, earlier) {
  if (click.detail > 1) return true;
  if (!earlier || !isTap(click)) return false;
  const distance = Math.hypot(click.clientX - earlier.clientX, click.clientY - earlier.clientY);
  return click.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}
