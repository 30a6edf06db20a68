// Notices about the game as a whole: its end, the viewer's departure, a pause, a proposal.

import { ask } from "../site/posting.js";
import { button } from "./draw-notices.js";
import { gettext, html, listed } from "./parts.js";
import { agreeToAbandon, agreeToConcede, leave, request } from "./requests.js";
import { arePartners, isCalledBack, isCutOff, ownSeat, timeInWords } from "./turns.js";

export function gameNotices(view, age) {
  return [
    ending(view),
    departureNotice(view),
    desertion(view),
    pause(view, age),
    proposalNotice(view),
  ];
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
  const hasPartners = view.seats.some((_, seat) => arePartners(view, 0, seat));
  const isOneLeft = view.seats.filter((seat) => !seat.departure).length === 1;
  const text = {
    played_out: gettext("The game was played to its end."),
    conceded: hasPartners ? gettext("A side conceded.") : gettext("A player conceded."),
    last_player:
      hasPartners && !isOneLeft
        ? gettext("Only one side was left.")
        : gettext("Only one player was left."),
    stopped: gettext("The tournament stopped the game, and scored it as it stood."),
    deserted: gettext("Everyone left."),
    agreed: gettext("The players agreed to abandon the game."),
    stalled: gettext("Nobody moved for too long."),
  }[view.ending];
  const actions = [
    html`<a class="button small primary" href=${resultUrl}>${gettext("See the result")}</a>`,
  ];
  if (replayUrl)
    actions.push(html`<a class="button small" href=${replayUrl}>${gettext("Replay")}</a>`);
  if (hasDeparted(view))
    return { key: "ending", tone: "warn", symbol: "zombie", text: ownDeparture(view), actions };
  const look = view.result ? { tone: "good", symbol: "trophy" } : { tone: "info", symbol: "cup" };
  return { key: "ending", ...look, text, actions };
}

let knowsOfDesertion = false;

function desertion(view) {
  const gone = view.seats.find(
    (seat, number) => seat.departure && arePartners(view, view.you, number),
  );
  if (!gone || !ownSeat(view) || knowsOfDesertion) return null;
  const text = view.rated
    ? gettext(
        "Your partner %(name)s has gone. Whether you play on or leave, you lose no Elo.",
        gone,
      )
    : gettext("Your partner %(name)s has gone. You can play on, or leave at no cost.", gone);
  const actions = [
    button(gettext("Play on"), () => (knowsOfDesertion = true), "primary"),
    button(gettext("Leave the game"), () => leave(view)),
  ];
  return { key: "deserted", tone: "warn", symbol: "users", text, actions };
}

function pause(view, age) {
  if (!view.paused) return null;
  const resume = (label) => button(label, () => request("resume"), "primary");
  if (view.resumes_in_ms === null) {
    const text = view.clock
      ? gettext("The clocks are stopped until a player resumes the game.")
      : gettext("Nobody can move until a player resumes the game.");
    const actions = [ownSeat(view) && resume(gettext("Resume the game"))];
    return { key: "paused", tone: "info", symbol: "pause", text, actions };
  }
  const text = gettext("The game goes on in %(time)s, or as soon as everyone is ready.", {
    time: timeInWords(view, Math.max(0, view.resumes_in_ms - age)),
  });
  const actions = [isCalledBack(view) && resume(gettext("I am ready"))];
  return { key: "resuming", tone: "warn", symbol: "play", text, actions };
}

/** What the viewer's departure cost them. */
let cost = "";
/** The game's state when the cost was asked for. Its end can change the cost. */
let askedWhile = null;

/** The server knows the cost. The notices are drawn often, so its answer soon shows. */
async function askForCost(view) {
  askedWhile = view.state;
  cost = (await ask(`/api/tables/${view.id}/departure`)).answer?.cost ?? cost;
}

const hasDeparted = (view) => view.seats[view.you]?.status === "zombie";

/** What happened to the viewer, whether or not the game goes on. */
function ownDeparture(view) {
  if (askedWhile !== view.state) askForCost(view);
  const what =
    {
      expelled: gettext("You were expelled, because you did not move in time."),
      removed: gettext("You lost your seat when your account was suspended."),
    }[view.seats[view.you].departure] ?? gettext("You have left the game.");
  return `${what} ${cost}`.trim();
}

/** Tells a player who has gone from the game how they went, and what it cost them. */
function departureNotice(view) {
  // A player who takes their seat back may go again, at another cost.
  if (!hasDeparted(view)) [cost, askedWhile] = ["", null];
  if (view.state !== "playing" || !hasDeparted(view)) return null;
  if (view.seats[view.you].may_return) return offerToReturn(view);
  const text = `${ownDeparture(view)} ${gettext("The game goes on without you, and you may watch.")}`;
  const actions = [html`<a class="button small" href="/">${gettext("Back to the lobby")}</a>`];
  return { key: "departure", tone: "info", symbol: "zombie", text, actions };
}

function offerToReturn(view) {
  const offer = view.seats[view.you].place_counts
    ? gettext("A computer player stands in. Come back now, and your place still counts.")
    : gettext("A computer player stands in. You can come back, but will rank last.");
  const text = `${ownDeparture(view)} ${offer} ${gettext("If you finish, you get most of the penalty back.")}`;
  const actions = [button(gettext("Take my seat back"), () => request("return"), "primary")];
  return { key: "return", tone: "warn", symbol: "robot", text, actions };
}

const FAILURE_SHOWN_FOR_MS = 20_000;

/** The kind of proposal that was open when the notices were last drawn. */
let wasOpen;
/** `{text, seenAt}` of the last proposal, if it failed. */
let failure = null;

/** A proposal to pause, abandon, concede or take a move back, or what became of one that failed. */
function proposalNotice(view) {
  if (view.state !== "playing") return null;
  const hasPassed = wasOpen === "pause" && view.paused && view.resumes_in_ms === null;
  // A take-back changes the board under everyone, so it is said even when it has passed.
  if (failure?.until < view.version) failure = null;
  if (wasOpen && !view.proposal && !hasPassed) {
    const isTakenBack = view.last_take_back?.version === view.version;
    failure = { text: whyClosed(view), until: isTakenBack ? view.version : Infinity };
  }
  wasOpen = view.proposal?.kind;
  if (!view.proposal) return failedProposal();
  failure = null;
  return openProposal(view);
}

/** The log says who declined or withdrew it, or that it lapsed. */
function whyClosed(view) {
  const remark = view.log.findLast((line) => line.seat === null);
  return remark?.text ?? gettext("The proposal did not pass.");
}

/** It waits for a player who is looking at another tab. */
function failedProposal() {
  if (!failure) return null;
  if (!document.hidden) failure.seenAt ??= performance.now();
  if (performance.now() - failure.seenAt > FAILURE_SHOWN_FOR_MS) return null;
  const actions = [button(gettext("OK"), () => (failure = null))];
  return { key: "proposal failed", tone: "", symbol: "users", text: failure.text, actions };
}

function openProposal(view) {
  const { kind, seats } = view.proposal;
  const ownSeats = view.device?.seats ?? [view.you];
  const names = listed(seats.map((seat) => view.seats[seat].name));
  const text = {
    pause: gettext("Pause the game? In favour so far: %(names)s.", { names }),
    abandon: gettext("Abandon the game, at no cost to anyone? In favour so far: %(names)s.", {
      names,
    }),
    concede: gettext("Concede the game? The whole side must agree. In favour so far: %(names)s.", {
      names,
    }),
    take_back: ownSeats.includes(seats[0])
      ? gettext("You have asked to take back your last move. Everyone must agree.")
      : gettext("%(name)s asks to take back their last move, and any since.", view.seats[seats[0]]),
  }[kind];
  const hasAgreed = seats.includes(view.you);
  const agree = {
    pause: () => request("agree", { kind }),
    take_back: () => request("agree", { kind }),
    abandon: agreeToAbandon,
    concede: agreeToConcede,
  }[kind];
  const isOnThatSide = ownSeats.some((seat) => arePartners(view, seat, seats[0]));
  const hasASay = kind !== "concede" || hasAgreed || isOnThatSide;
  const actions =
    ownSeat(view) && hasASay
      ? [
          !hasAgreed && button(gettext("Agree"), agree, "primary"),
          button(hasAgreed ? gettext("Withdraw") : gettext("Decline"), () => request("decline")),
        ]
      : [];
  return { key: `proposal ${kind}`, tone: "info", symbol: "users", text, actions };
}
