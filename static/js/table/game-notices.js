// Notices about the game as a whole: its end, the viewer's departure, a pause, a proposal.

import { button } from "./draw-notices.js";
import { gettext, html, listed } from "./parts.js";
import { abandon, request } from "./requests.js";
import { clockFace, isCutOff, ownSeat } from "./turns.js";

export function gameNotices(view, age) {
  return [ending(view), departure(view), pause(view, age), proposal(view)];
}

/** `lostFor` is how long the socket has been down, in milliseconds, or null while it is up. */
export function connectionNotice(view, lostFor) {
  if (!isCutOff(view, lostFor)) return null;
  const text = gettext("The connection is lost, so it may be your move by now. Trying again…");
  return { key: "connection", tone: "warn", symbol: "alert", text };
}

function ending(view) {
  if (view.state === "playing") return null;
  const { resultUrl, replayUrl } = document.getElementById("table").dataset;
  const text = {
    played_out: gettext("The game was played to its end."),
    conceded: gettext("A player conceded."),
    last_player: gettext("Only one player was left."),
    stopped: gettext("The tournament stopped the game, and scored it as it stood."),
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
          button(
            gettext("Agree"),
            () => (kind === "pause" ? request("pause") : abandon(view)),
            "primary",
          ),
        button(agreed ? gettext("Withdraw") : gettext("Decline"), () => request("decline")),
      ]
    : [];
  return { key: `proposal ${kind}`, tone: "info", symbol: "users", text, actions };
}
