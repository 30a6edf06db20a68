// Lengths of time and dates, in the viewer's zone and language. `Intl` has the words.

export const { lang } = document.documentElement;

export const timeZone = document.documentElement.dataset.timeZone || undefined;
export const UNIT_MS = {
  year: 31_536_000_000,
  month: 2_592_000_000,
  day: 86_400_000,
  hour: 3_600_000,
  minute: 60_000,
  second: 1000,
};
/** @type {Intl.DateTimeFormatOptions} */
export const DAY_AND_TIME = {
  weekday: "long",
  day: "numeric",
  month: "long",
  hour: "numeric",
  minute: "2-digit",
};

/** The first of these units that fits in the time, or else the last. */
export const unitFor = (milliseconds, units) =>
  units.find((unit) => milliseconds >= UNIT_MS[unit]) ?? units.at(-1);

/** @param {string} iso @param {Intl.DateTimeFormatOptions} style */
export const inOwnZone = (iso, style) => new Date(iso).toLocaleString(lang, { ...style, timeZone });

const written = (count, unit, unitDisplay) =>
  count.toLocaleString(lang, { style: "unit", unit, unitDisplay });

/** The largest unit that fits, rounded down. Days come with their hours. */
function span(milliseconds, display) {
  const unit = unitFor(milliseconds, ["day", "hour", "minute", "second"]);
  const length = UNIT_MS[unit];
  const largest = written(Math.floor(Math.max(0, milliseconds) / length), unit, display);
  const hours = unit === "day" ? Math.floor((milliseconds % length) / UNIT_MS.hour) : 0;
  return hours ? `${largest} ${written(hours, "hour", display)}` : largest;
}

/** "2d 5h", "23h" or "40m" */
export const shortSpan = (milliseconds) => span(milliseconds, "narrow");

/** "2 days 5 hours" */
export const spanInWords = (milliseconds) => span(milliseconds, "long");

/** "Jan 3" */
export const shortDate = (iso) => inOwnZone(iso, { day: "numeric", month: "short" });

/** "Sunday, January 3 at 9:30 AM" */
export const dateInWords = (iso) => inOwnZone(iso, DAY_AND_TIME);
