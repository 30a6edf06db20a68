// Rewrites <time data-style> from UTC into the viewer's zone and language.

import { DAY_AND_TIME, inOwnZone, lang, timeZone, UNIT_MS, unitFor } from "./spans.js";

const STYLES = {
  datetime: { dateStyle: "medium", timeStyle: "short" },
  day: DAY_AND_TIME,
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
};
let relative; // made when it is first needed, since that takes a slow phone some time

function formatTime(iso, style = "datetime") {
  if (style !== "relative") return inOwnZone(iso, STYLES[style]);
  const ahead = Date.parse(iso) - Date.now();
  const unit = unitFor(Math.abs(ahead), Object.keys(UNIT_MS));
  relative ??= new Intl.RelativeTimeFormat(lang, { numeric: "auto" });
  return relative.format(unit === "second" ? 0 : Math.trunc(ahead / UNIT_MS[unit]), unit);
}

function showTimes() {
  for (const element of document.querySelectorAll("time[data-style]")) {
    element.textContent = formatTime(element.dateTime, element.dataset.style);
    element.title = formatTime(element.dateTime);
  }
}

showTimes();
document.addEventListener("htmx:afterSwap", showTimes);
setInterval(showTimes, 30_000);

// A chart of the busy hours starts at midnight UTC. Turn it so that it starts at the viewer's.

for (const chart of document.querySelectorAll(".hours")) {
  const clock = new Intl.DateTimeFormat("en", { hour: "numeric", hourCycle: "h23", timeZone });
  const hourOf = (bar) => Number(clock.format(new Date(bar.querySelector("time").dateTime)));
  chart.append(...[...chart.children].sort((one, other) => hourOf(one) - hourOf(other)));
}
