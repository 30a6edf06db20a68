// Lengths of time and dates, as a turn-based game gives them.

const { lang, dataset } = document.documentElement;
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
];

const written = (count, unit, unitDisplay) =>
  count.toLocaleString(lang, { style: "unit", unit, unitDisplay });

/** The largest unit that fits, rounded down. Days come with their hours. */
function span(milliseconds, display) {
  const [unit, length] = UNITS.find(([, length]) => milliseconds >= length) ?? UNITS.at(-1);
  const largest = written(Math.floor(Math.max(0, milliseconds) / length), unit, display);
  const hours = unit === "day" ? Math.floor((milliseconds % length) / UNITS[1][1]) : 0;
  return hours ? `${largest} ${written(hours, "hour", display)}` : largest;
}

/** "2d 5h", "23h" or "40m" */
export const shortSpan = (milliseconds) => span(milliseconds, "narrow");

/** "2 days 5 hours" */
export const spanInWords = (milliseconds) => span(milliseconds, "long");

const inOwnZone = (iso, style) =>
  new Date(iso).toLocaleString(lang, { ...style, timeZone: dataset.timeZone || undefined });

/** "Jan 3" */
export const shortDate = (iso) => inOwnZone(iso, { day: "numeric", month: "short" });

/** "Sunday, January 3 at 9:30 AM" */
export const dateInWords = (iso) =>
  inOwnZone(iso, {
    weekday: "long",
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
