// Calls a player to the table: a sound, the tab's title and icon, and a notification.

import { chime } from "./chime.js";
import { closeNotification, mayNotify, notify } from "./notifications.js";
import { gettext } from "./parts.js";
import { recall, remember } from "./storage.js";
import { isClockLow, isInDanger, mustMove, ownSeat, timesOf } from "./turns.js";

const CALLS = {
  turn: { text: gettext("Your turn"), tune: "turn", colour: "#ecbb5a" },
  asked: { text: gettext("Are you still thinking?"), tune: "hurry", colour: "#ecbb5a" },
  low: { text: gettext("Your time is running low"), tune: "hurry", colour: "#f07860" },
  danger: { text: gettext("Move now, or you can be expelled"), tune: "hurry", colour: "#f07860" },
};

const wanted = {
  sound: true,
  tab: true,
  notification: true,
  ...recall("localStorage", "table-alerts"),
};
const tabIcon = document.querySelector("link[rel=icon]");
const quiet = { title: document.title, icon: tabIcon.href };
let call = null;

export function alertIfDue(view, age) {
  const due = CALLS[reasonToCall(view, age)] ?? null;
  if (due === call) return;
  const answered = call && due === CALLS.turn;
  call = due;
  markTab();
  closeNotification();
  if (!call || answered) return;
  if (wanted.sound) chime(call.tune);
  if (wanted.notification && mayNotify() && !document.hasFocus())
    notify(call.text, { body: quiet.title, tag: `table-${view.id}`, icon: quiet.icon });
}

function reasonToCall(view, age) {
  if (!mustMove(view)) return null;
  const seat = ownSeat(view);
  const times = timesOf(view, seat, age);
  if (seat.asked) return "asked";
  if (isInDanger(view, times)) return "danger";
  return isClockLow(view, times) ? "low" : "turn";
}

function markTab() {
  const marked = wanted.tab && call;
  document.title = marked ? `${call.text} · ${quiet.title}` : quiet.title;
  tabIcon.href = marked ? callingIcon(call.colour) : quiet.icon;
}

function callingIcon(colour) {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="16" fill="${colour}"/><path d="M16 8v9m0 7v0" stroke="#2c2118" stroke-width="5" stroke-linecap="round"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(picture)}`;
}

for (const box of document.querySelectorAll("#alerts input")) {
  box.checked = wanted[box.name] && (box.name !== "notification" || mayNotify());
  box.addEventListener("change", async () => {
    if (box.name === "notification" && box.checked) {
      await window.Notification?.requestPermission();
      box.checked = document.getElementById("notifications-refused").hidden = mayNotify();
    }
    wanted[box.name] = box.checked;
    remember("localStorage", "table-alerts", wanted);
    markTab();
    if (box.name === "sound" && box.checked) chime("turn");
  });
}
