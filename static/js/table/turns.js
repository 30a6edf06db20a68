// What a view says about who must act, and how long they have.

import { spanInWords } from "../site/spans.js";

/** @import { Seat, View } from "../site/messages.js" */

const ACTING = new Set(["to_move", "out_of_time", "unaware"]);

/** @param {Seat} seat */
export const isActing = (seat) => ACTING.has(seat.status);

/**
 * The viewer's seat, while they still play in it.
 * @param {View} view
 */
export function ownSeat(view) {
  const seat = view.seats[view.you];
  return view.state === "playing" && seat && seat.status !== "zombie" ? seat : null;
}

/** @param {View} view */
export function mustMove(view) {
  const seat = ownSeat(view);
  return Boolean(seat) && isActing(seat) && !view.paused;
}

/**
 * Some games let a player move who need not, as to change a vote.
 * @param {View} view
 */
export const mayMove = (view) => mustMove(view) || Boolean(view.may_move);

/**
 * Whether two seats are known to be on the same side.
 * @param {View} view
 */
export function arePartners(view, one, other) {
  const side = view.seats[one]?.side;
  return one !== other && typeof side === "number" && side === view.seats[other]?.side;
}

/**
 * The milliseconds left in a timed phase, `age` after the view came. Null if there is none.
 * @param {View} view
 */
export function phaseLeft(view, age) {
  if (typeof view.phase_ms !== "number") return null;
  return Math.max(0, view.phase_ms - (view.paused ? 0 : age));
}

const PHASE_ENDING_MS = 10_000;

/** @param {View} view */
export const isPhaseEnding = (view, left) =>
  left !== null && left <= (view.pace ? warningTime(view) : PHASE_ENDING_MS);

/**
 * Whether only one person, or one device, is still playing.
 * @param {View} view
 */
export const isAlone = (view) =>
  view.seats.filter((seat) => seat.member && !seat.companion && seat.status !== "zombie").length ===
  1;

/**
 * Whether a paused game is about to go on, and has not yet heard that the viewer is ready.
 * @param {View} view
 */
export const isCalledBack = (view) =>
  Boolean(ownSeat(view)) && view.resumes_in_ms !== null && !view.ready_to_resume.includes(view.you);

/**
 * A seat's times in milliseconds, `age` after the view came. A time that does not apply is null.
 * @param {View} view
 * @param {Seat} seat
 */
export function timesOf(view, seat, age) {
  const passed = isActing(seat) && !view.paused && !seat.holiday_until ? age : 0;
  const less = (figure, least = 0) =>
    typeof figure === "number" ? Math.max(least, figure - passed) : null;
  const clock = less(seat.clock_ms, -Infinity);
  // A turn-based clock is the turn and the reserve together, and the turn runs out first.
  const turn = view.pace && clock !== null ? less(seat.clock_ms - seat.reserve_ms) : null;
  return {
    clock,
    turn,
    reserve: turn === null ? null : Math.max(0, Math.min(seat.reserve_ms, clock)),
    phase: phaseLeft(view, age),
    bar: less(seat.move_ms),
    expellableIn: less(seat.expellable_in_ms),
    siteExpelsIn: less(seat.site_expels_in_ms),
    nudgeIn: less(seat.nudge_in_ms),
  };
}

/** "3:07", or "−0:12" below zero. */
export function clockFace(milliseconds) {
  const seconds = Math.ceil(Math.abs(milliseconds) / 1000);
  return `${milliseconds < 0 ? "−" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * For a sentence: "1:30" in a live game, and "2 days 5 hours" in a turn-based one.
 * @param {View} view
 */
export const timeInWords = (view, milliseconds) =>
  view.pace ? spanInWords(milliseconds) : clockFace(milliseconds);

const LONGEST_WARNING_MS = 60_000;

/** A quarter of a turn-based turn. Otherwise a minute, or half a move's limit if that is less. */
function warningTime({ pace, clock }) {
  if (pace) return (pace.turn * 1000) / 4;
  return Math.min(LONGEST_WARNING_MS, clock ? (clock.move * 1000) / 2 : Infinity);
}

/**
 * Whether the seat can soon be expelled.
 * @param {View} view
 */
export const isInDanger = (view, times) =>
  times.expellableIn !== null && times.expellableIn <= warningTime(view);

const LOW_CLOCK_MS = 20_000;

/** @param {View} view */
export function isClockLow(view, times) {
  if (typeof times.phase === "number") return isPhaseEnding(view, times.phase);
  if (view.pace) return isInDanger(view, times);
  return (
    times.clock !== null && times.clock <= Math.min(LOW_CLOCK_MS, (view.clock.start * 1000) / 4)
  );
}

// Most gaps are over sooner, and the badge "Reconnecting…" is enough for those.
const CUT_OFF_AFTER_MS = 3000;

/**
 * Whether a player who is waiting has been without a connection long enough to be warned.
 * @param {View} view
 */
export function isCutOff(view, lostFor) {
  return (
    Boolean(ownSeat(view)) && !mustMove(view) && lostFor !== null && lostFor >= CUT_OFF_AFTER_MS
  );
}
