// What a view says about who must act, and how long they have.

const ACTING = new Set(["to_move", "out_of_time", "unaware"]);

export const isActing = (seat) => ACTING.has(seat.status);

/** The viewer's seat, while they still play in it. */
export function ownSeat(view) {
  const seat = view.seats[view.you];
  return view.state === "playing" && seat && seat.status !== "zombie" ? seat : null;
}

export function mustMove(view) {
  const seat = ownSeat(view);
  return Boolean(seat) && isActing(seat) && !view.paused;
}

/** A seat's times in milliseconds, `age` after the view came. A time that does not apply is null. */
export function timesOf(view, seat, age) {
  const passed = isActing(seat) && !view.paused ? age : 0;
  const less = (figure, least = 0) =>
    typeof figure === "number" ? Math.max(least, figure - passed) : null;
  return {
    clock: less(seat.clock_ms, -Infinity),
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

const LONGEST_WARNING_MS = 60_000;

/** Whether the seat can be expelled within a minute, or within half a move's limit if that is less. */
export function isInDanger(view, times) {
  const warning = Math.min(
    LONGEST_WARNING_MS,
    view.clock ? (view.clock.move * 1000) / 2 : Infinity,
  );
  return times.expellableIn !== null && times.expellableIn <= warning;
}

const LOW_CLOCK_MS = 20_000;

export function isClockLow(view, times) {
  return (
    times.clock !== null && times.clock <= Math.min(LOW_CLOCK_MS, (view.clock.start * 1000) / 4)
  );
}

// Most gaps are over sooner, and the badge "Reconnecting…" is enough for those.
const CUT_OFF_AFTER_MS = 3000;

/** Whether a player who is waiting has been without a connection long enough to be warned. */
export function isCutOff(view, lostFor) {
  return (
    Boolean(ownSeat(view)) && !mustMove(view) && lostFor !== null && lostFor >= CUT_OFF_AFTER_MS
  );
}
