// Notices about time: the viewer's own running out, and opponents who keep the table waiting.

import { dateInWords } from "../site/spans.js";
import { button } from "./draw-notices.js";
import { gettext, html } from "./parts.js";
import { expel, leave, request } from "./requests.js";
import { holidayInWords } from "./seats.js";
import { isActing, isInDanger, mustMove, ownSeat, timeInWords, timesOf } from "./turns.js";

// Asking sooner would only hurry someone who is thinking.
const OFFER_TO_ASK_AFTER_MS = 30_000;

/** `age` is the view's, and `waited` the time since the last move that this page saw. */
export function timeNotices(view, age, waited) {
  return [ownHoliday(view), ownTime(view, age), ...slowOpponents(view, age, waited)];
}

function ownHoliday(view) {
  const until = ownSeat(view)?.holiday_until;
  if (!until) return null;
  const text = gettext(
    "You are on holiday until %(date)s. If you move, your holiday ends in all your games.",
    { date: dateInWords(until) },
  );
  return { key: "own holiday", tone: "info", symbol: "cup", text };
}

function ownTime(view, age) {
  if (!mustMove(view)) return null;
  const seat = ownSeat(view);
  const times = timesOf(view, seat, age);
  const warning = ownWarning(view, seat, times);
  if (!seat.asked) return warning && { tone: "bad", symbol: "alert", ...warning };
  const text = `${gettext("Are you still thinking?")} ${warning?.text ?? ""}`;
  const actions = [button(gettext("Yes, I am thinking"), () => request("thinking"), "primary")];
  return { key: "asked", tone: warning ? "bad" : "warn", symbol: "help", text, actions };
}

function ownWarning(view, seat, times) {
  if (seat.expellable)
    return { key: "expellable", text: gettext("Move now: the others can expel you.") };
  const time = timeInWords(view, times.expellableIn);
  if (!isInDanger(view, times) && seat.status !== "out_of_time") {
    if (times.turn !== 0 || seat.holiday_until) return null;
    const text = gettext("This turn is now using your reserve, which has %(time)s left.", { time });
    return { key: "reserve", tone: "warn", symbol: "hourglass", text };
  }
  return seat.status === "out_of_time"
    ? {
        key: "out of time",
        text: gettext("You are out of time. Move within %(time)s, or you can be expelled.", {
          time,
        }),
      }
    : { key: "danger", text: gettext("Move within %(time)s, or you can be expelled.", { time }) };
}

/** Hidden while the viewer must move. Shows every expellable opponent, or else one slow one. */
function slowOpponents(view, age, waited) {
  if (!ownSeat(view) || view.paused || mustMove(view)) return [];
  const slow = view.seats.map((_, seat) => slowOpponent(view, seat, age, waited)).filter(Boolean);
  const urgent = slow.filter(({ tone }) => tone === "bad");
  return urgent.length ? urgent : [slow.find(({ actions: [ask] }) => ask) ?? slow[0]];
}

function slowOpponent(view, number, age, waited) {
  const seat = view.seats[number];
  if (!seat.member || !isActing(seat)) return null;
  if (seat.holiday_until) {
    const text = holidayInWords(seat);
    return { key: `holiday ${number}`, tone: "info", symbol: "cup", text, actions: [] };
  }
  const times = timesOf(view, seat, age);
  const ask =
    times.nudgeIn === 0 &&
    button(gettext("Ask “Are you still thinking?”"), () => request("nudge", { seat: number }));
  if (seat.expellable) return expellable(view, number, times, ask);
  if (times.phase !== null) return null; // it ends by itself, so nobody needs hurrying
  const isSlow =
    isTakingLong(view, times, waited) || seat.status !== "to_move" || isInDanger(view, times);
  if (!isSlow && !seat.asked && !seat.thinking) return null;
  const actions = [
    ask,
    view.free_to_leave && button(gettext("Leave at no cost"), () => leave(view)),
  ];
  const text = waitingFor(view, seat, times);
  return { key: `slow ${number}`, tone: "", symbol: "hourglass", text, actions };
}

function isTakingLong({ pace, clock }, times, waited) {
  if (pace) return times.turn !== null && times.turn <= (pace.turn * 1000) / 2;
  return (times.bar === null ? waited : clock.move * 1000 - times.bar) >= OFFER_TO_ASK_AFTER_MS;
}

function waitingFor(view, seat, times) {
  if (seat.asked) return gettext("%(name)s has been asked, and has not answered yet.", seat);
  if (seat.thinking) return gettext("%(name)s is still thinking.", seat);
  if (seat.status === "out_of_time") return gettext("%(name)s is out of time.", seat);
  if (times.turn === 0)
    return gettext("%(name)s is using their reserve, which has %(time)s left.", {
      name: seat.name,
      time: timeInWords(view, times.reserve),
    });
  if (seat.status === "unaware")
    return gettext("%(name)s may not have seen that it is their move.", seat);
  return gettext("%(name)s is taking a while.", seat);
}

function expellable(view, number, times, ask) {
  const { name, kept_by: keptBy } = view.seats[number];
  const text = whoExpels(view, name, times);
  const help = view.pace ? "/help/turn-based/" : "/help/absent/";
  const actions = [
    button(gettext("Expel"), () => expel(view, number), "danger"),
    view.clock &&
      !keptBy.includes(view.you) &&
      button(gettext("Keep waiting"), () => request("keep_waiting", { seat: number })),
    ask,
    html`<a href=${help} target="_blank">${gettext("What happens?")}</a>`,
  ];
  return { key: `expellable ${number}`, tone: "bad", symbol: "alert", text, actions };
}

function whoExpels(view, name, { siteExpelsIn }) {
  if (!view.clock)
    return gettext("%(name)s has been away for a while. You can expel them, or wait.", { name });
  if (siteExpelsIn === null)
    return gettext("%(name)s can be expelled. The table has chosen to wait.", { name });
  return gettext("%(name)s can be expelled. If nobody decides, the site does it in %(time)s.", {
    name,
    time: timeInWords(view, siteExpelsIn),
  });
}
