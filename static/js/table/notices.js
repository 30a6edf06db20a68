// What the table has to tell or ask the viewer: time running out, a question, a pause, the end.

import { render } from "../../vendor/lit-html/lit-html.js";
import { announce } from "./announcer.js";
import { gettext, html, icon, listed, nothing, repeat } from "./parts.js";
import { abandon, expel, leave, request } from "./requests.js";
import { clockFace, isActing, isInDanger, mustMove, ownSeat, timesOf } from "./turns.js";

// Asking sooner would only hurry someone who is thinking.
const OFFER_TO_ASK_AFTER_MS = 30_000;

const root = document.getElementById("notices");
let shown = new Set();

/** `age` is the view's, and `waited` the time since the last move that this page saw. */
export function drawNotices(view, age, waited) {
  const notices = [
    ending(view),
    departure(view),
    pause(view, age),
    proposal(view),
    ownTime(view, age),
    ...slowOpponents(view, age, waited),
  ].filter(Boolean);
  for (const { key, text } of notices) if (!shown.has(key)) announce(text);
  shown = new Set(notices.map(({ key }) => key));
  render(
    repeat(notices, ({ key }) => key, notice),
    root,
  );
}

function notice({ tone, symbol, text, actions = [] }) {
  return html`
    <div class="notice ${tone}">
      ${icon(symbol)}
      <div>
        <p>${text}</p>
        ${actions.some(Boolean) ? html`<div class="cluster">${actions.map((action) => action || nothing)}</div>` : nothing}
      </div>
    </div>`;
}

const button = (label, act, kind = "") =>
  html`<button type="button" class="button small ${kind}" @click=${act}>${label}</button>`;

function ending(view) {
  if (view.state === "playing") return null;
  const { resultUrl, replayUrl } = document.getElementById("table").dataset;
  const text = {
    played_out: gettext("The game was played to its end."),
    conceded: gettext("A player conceded."),
    last_player: gettext("Only one player was left."),
    deserted: gettext("Everyone left."),
    agreed: gettext("The players agreed to abandon the game."),
    stalled: gettext("Nobody moved for a week."),
  }[view.ending];
  const actions = [
    html`<a class="button small primary" href=${resultUrl}>${gettext("See the result")}</a>`,
    html`<a class="button small" href=${replayUrl}>${gettext("Replay")}</a>`,
  ];
  return { key: "ending", tone: "good", symbol: "trophy", text, actions };
}

function departure(view) {
  if (view.state !== "playing" || view.you === null || ownSeat(view)) return null;
  const text =
    view.seats[view.you].departure === "expelled"
      ? gettext("You were expelled. The game goes on without you, and you may watch.")
      : gettext("You have left. The game goes on without you, and you may watch.");
  const actions = [html`<a class="button small" href="/">${gettext("Back to the lobby")}</a>`];
  return { key: "departure", tone: "info", symbol: "zombie", text, actions };
}

function pause(view, age) {
  if (!view.paused) return null;
  if (view.resumes_in_ms !== null) {
    const text = gettext("The game goes on in %(time)s.", {
      time: clockFace(Math.max(0, view.resumes_in_ms - age)),
    });
    return { key: "resuming", tone: "warn", symbol: "play", text };
  }
  const actions = [
    ownSeat(view) && button(gettext("Resume the game"), () => request("resume"), "primary"),
  ];
  return {
    key: "paused",
    tone: "info",
    symbol: "pause",
    text: gettext("The clocks are stopped until a player resumes the game."),
    actions,
  };
}

function proposal(view) {
  if (!view.proposal) return null;
  const { kind, seats } = view.proposal;
  const names = listed(seats.map((seat) => view.seats[seat].name));
  const text =
    kind === "pause"
      ? gettext("Pause the game? In favour so far: %(names)s.", { names })
      : gettext("Abandon the game, at no cost to anyone? In favour so far: %(names)s.", { names });
  const agreed = seats.includes(view.you);
  const actions = ownSeat(view)
    ? [
        !agreed &&
          button(gettext("Agree"), kind === "pause" ? () => request("pause") : abandon, "primary"),
        button(agreed ? gettext("Withdraw") : gettext("Decline"), () => request("decline")),
      ]
    : [];
  return { key: `proposal ${kind}`, tone: "info", symbol: "users", text, actions };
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
  if (!isInDanger(view, times) && seat.status !== "out_of_time") return null;
  const time = clockFace(times.expellableIn);
  return seat.status === "out_of_time"
    ? {
        key: "out of time",
        text: gettext("You are out of time. Move within %(time)s, or you can be expelled.", {
          time,
        }),
      }
    : { key: "danger", text: gettext("Move within %(time)s, or you can be expelled.", { time }) };
}

/** Several may be slow at once. They wait for the viewer's own move, and the mild ones take turns. */
function slowOpponents(view, age, waited) {
  if (!ownSeat(view) || view.paused || mustMove(view)) return [];
  const slow = view.seats.map((_, seat) => slowOpponent(view, seat, age, waited)).filter(Boolean);
  const urgent = slow.filter(({ tone }) => tone === "bad");
  return urgent.length ? urgent : [slow.find(({ actions: [ask] }) => ask) ?? slow[0]];
}

function slowOpponent(view, number, age, waited) {
  const seat = view.seats[number];
  if (!seat.member || !isActing(seat)) return null;
  const times = timesOf(view, seat, age);
  const ask =
    times.nudgeIn === 0 &&
    button(gettext("Ask “Are you still thinking?”"), () => request("nudge", { seat: number }));
  if (seat.expellable) return expellable(view, number, times, ask);
  const used = times.bar === null ? waited : view.clock.move * 1000 - times.bar;
  const isSlow =
    used >= OFFER_TO_ASK_AFTER_MS || seat.status !== "to_move" || isInDanger(view, times);
  if (!isSlow && !seat.asked && !seat.thinking) return null;
  const actions = [
    ask,
    view.free_to_leave && button(gettext("Leave at no cost"), () => leave(view)),
  ];
  return { key: `slow ${number}`, tone: "", symbol: "hourglass", text: waitingFor(seat), actions };
}

function waitingFor(seat) {
  if (seat.asked) return gettext("%(name)s has been asked, and has not answered yet.", seat);
  if (seat.thinking) return gettext("%(name)s is still thinking.", seat);
  if (seat.status === "out_of_time") return gettext("%(name)s is out of time.", seat);
  if (seat.status === "unaware")
    return gettext("%(name)s may not have seen that it is their move.", seat);
  return gettext("%(name)s is taking a while.", seat);
}

function expellable(view, number, times, ask) {
  const { name, kept_by: keptBy } = view.seats[number];
  const text =
    times.siteExpelsIn === null
      ? gettext("%(name)s can be expelled. The table has chosen to wait.", { name })
      : gettext("%(name)s can be expelled. If nobody decides, the site does it in %(time)s.", {
          name,
          time: clockFace(times.siteExpelsIn),
        });
  const actions = [
    button(gettext("Expel"), () => expel(view, number), "danger"),
    !keptBy.includes(view.you) &&
      button(gettext("Keep waiting"), () => request("keep_waiting", { seat: number })),
    ask,
    html`<a href="/help/absent/" target="_blank">${gettext("What happens?")}</a>`,
  ];
  return { key: `expellable ${number}`, tone: "bad", symbol: "alert", text, actions };
}
