// Tells a tap from a click, and drops the stray half of a double one.
//
// The first half of a double click or a double tap can put something new under the pointer: "Place"
// gives way to a share for sale, "Agree" to "Withdraw". The second half must not press it. A quick
// press of what the player could already see, such as "Next move" or the next point, is meant.

// A browser counts a mouse's clicks in `detail`, but does not reliably count taps.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;
const SAME_SPOT_PX = 8;
const CONTROLS = "button, a, summary";
// Here a button may stay in its place and come to mean something else.
const REDRAWN = "#game, #notices";

let lastPointer = "mouse"; // not every browser says on the click itself what made it

/** Whether this click came from a finger or a pen, which cannot hover to preview a move. */
export const isTap = (click) => click.detail > 0 && lastPointer !== "mouse";

/** `currentDecision()` names the decision on the table. */
export function watchClicks(currentDecision) {
  let first = null;
  addEventListener("pointerdown", (event) => (lastPointer = event.pointerType), { capture: true });
  addEventListener(
    "click",
    (click) => {
      const now = { click, control: click.target.closest(CONTROLS), decision: currentDecision() };
      if (isSecondHalf(click, first?.click) && !wasOnOffer(now, first)) {
        click.preventDefault();
        click.stopImmediatePropagation();
      } else {
        first = { ...now, boxes: boxesOfControlsBeside(click.target) };
      }
    },
    { capture: true },
  );
}

function isSecondHalf(click, earlier) {
  const isSoon = Boolean(earlier) && click.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS;
  if (isTap(click)) return isSoon && distance(click, earlier) < DOUBLE_TAP_PX;
  return click.detail === 2 || (isSoon && click.detail > 2);
}

/** Whether what is pressed was there, and meant the same, when the first click came. */
function wasOnOffer({ click, control, decision }, first) {
  if (!first || (decision !== first.decision && click.target.closest(REDRAWN))) return false;
  if (control === first.control) return true;
  const box = first.boxes.get(control);
  return box && isWithin(box, click) && distance(click, first.click) > SAME_SPOT_PX;
}

/** An open dialog or menu covers the controls that are outside it. */
function boxesOfControlsBeside(target) {
  const controls = (target.closest("dialog, details[open]") ?? document).querySelectorAll(CONTROLS);
  const shown = [...controls].filter((each) => !each.matches("details:not([open]) :not(summary)"));
  return new Map(shown.map((control) => [control, control.getBoundingClientRect()]));
}

const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

const isWithin = ({ left, right, top, bottom }, { clientX: x, clientY: y }) =>
  left <= x && x < right && top <= y && y < bottom;
