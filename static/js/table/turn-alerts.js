// Gets the attention of a player who must move: a sound, the tab's title and icon, and a system
// notification. The dialog "Sounds and alerts" turns each on or off.

import { sound } from "../kit/sound.js";
import { activeWorker } from "../site/push.js";
import { recall, remember } from "../site/storage.js";
import { markTitle, usualTitle } from "../site/tab-title.js";
import { element } from "./page.js";
import { gettext } from "./parts.js";
import {
  isCalledBack,
  isClockLow,
  isCutOff,
  isInDanger,
  mustMove,
  ownSeat,
  timesOf,
} from "./turns.js";

const ALERTS = {
  turn: { text: gettext("Your turn"), tune: "turn", colour: "#ecbb5a" },
  calledBack: { text: gettext("Your game is about to go on"), tune: "turn", colour: "#ecbb5a" },
  cutOff: { text: gettext("Connection lost"), tune: "lost", colour: "#f07860" },
  asked: { text: gettext("Are you still thinking?"), tune: "hurry", colour: "#ecbb5a" },
  low: { text: gettext("Your time is running low"), tune: "hurry", colour: "#f07860" },
  danger: { text: gettext("Move now, or you can be expelled"), tune: "hurry", colour: "#f07860" },
};

const mayNotify = () => window.Notification?.permission === "granted";

export class TurnAlerts {
  #wanted = {
    tab: true,
    notification: true,
    ...recall("localStorage", "table-alerts"),
  };
  #tabIcon = document.querySelector("link[rel=icon]");
  #usual = { title: usualTitle, icon: this.#tabIcon.href };
  #current = null;
  #closeNotification = () => {};

  constructor() {
    for (const box of document.querySelectorAll("#alerts input:not([name=sound])")) {
      box.checked = this.#wanted[box.name] && (box.name !== "notification" || mayNotify());
      box.addEventListener("change", () => this.#saveChoice(box));
    }
  }

  /** Raises, changes or ends the alert, to suit a view that came `age` milliseconds ago. */
  update(view, age, lostFor) {
    const due = ALERTS[reasonToAlert(view, age, lostFor)] ?? null;
    if (due === this.#current) return;
    // Going from a warning back to a plain "Your turn" needs no new sound.
    const hasCalmedDown = this.#current?.tune === "hurry" && due === ALERTS.turn;
    this.#current = due;
    this.#markTab();
    this.#closeNotification();
    if (!due || hasCalmedDown) return;
    sound(due.tune);
    if (this.#wanted.notification && mayNotify() && !document.hasFocus()) {
      const { title, icon } = this.#usual;
      this.#notify(due, { body: title, tag: `table-${view.id}`, icon });
    }
  }

  /** Phones refuse `new Notification`. If the worker fails too, the sound and the title remain. */
  #notify(alert, options) {
    try {
      const notification = new Notification(alert.text, options);
      notification.onclick = () => window.focus();
      this.#closeNotification = () => notification.close();
    } catch {
      this.#notifyOnAPhone(alert, options).catch(() => {});
    }
  }

  async #notifyOnAPhone(alert, options) {
    const worker = await activeWorker();
    if (this.#current !== alert) return;
    await worker.showNotification(alert.text, { ...options, data: location.href });
    this.#closeNotification = async () => {
      for (const shown of await worker.getNotifications({ tag: options.tag })) shown.close();
    };
  }

  #markTab() {
    const shown = this.#wanted.tab && this.#current;
    markTitle("table", shown?.text);
    this.#tabIcon.href = shown ? alertIcon(shown.colour) : this.#usual.icon;
  }

  async #saveChoice(box) {
    if (box.name === "notification" && box.checked) {
      await window.Notification?.requestPermission();
      box.checked = element("notifications-refused").hidden = mayNotify();
    }
    this.#wanted[box.name] = box.checked;
    const saved = recall("localStorage", "table-alerts");
    remember("localStorage", "table-alerts", { ...saved, [box.name]: box.checked });
    this.#markTab();
  }
}

function reasonToAlert(view, age, lostFor) {
  // A lost connection is urgent only while a live clock may be running.
  if (view.clock && !view.pace && !view.paused && isCutOff(view, lostFor)) return "cutOff";
  if (isCalledBack(view)) return "calledBack";
  if (!mustMove(view)) return null;
  const seat = ownSeat(view);
  const times = timesOf(view, seat, age);
  if (seat.asked) return "asked";
  if (isInDanger(view, times)) return "danger";
  return isClockLow(view, times) ? "low" : "turn";
}

function alertIcon(colour) {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="16" fill="${colour}"/><path d="M16 8v9m0 7v0" stroke="#2c2118" stroke-width="5" stroke-linecap="round"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(picture)}`;
}
