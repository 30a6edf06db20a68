// The seats: each player's chip, status, clock, and the bar of the move that they are making.

import { render } from "../../vendor/lit-html/lit-html.js";
import { showPresence } from "../site/presence.js";
import { dateInWords, lang, shortDate, shortSpan, spanInWords } from "../site/spans.js";
import { classMap, gettext, html, icon, nothing } from "./parts.js";
import {
  arePartners,
  clockFace,
  isActing,
  isClockLow,
  isInDanger,
  timeInWords,
  timesOf,
} from "./turns.js";

const MOST_CARDS = 4;
const CROWD = 9;

const STATUSES = {
  to_move: { icon: "hourglass", label: gettext("Must move") },
  out_of_time: { icon: "alert", label: gettext("Out of time") },
  unaware: { icon: "eye-closed", label: gettext("Probably unaware") },
  zombie: { icon: "zombie", label: gettext("Zombie") },
  stand_in: { icon: "robot", label: gettext("Stand-in") },
  paused: { icon: "pause", label: gettext("Paused") },
  ready: { icon: "check", label: gettext("Ready") },
  holiday: { icon: "cup", label: gettext("On holiday") },
};

/** The seat's status, unless a pause or a holiday means that nobody expects it to move. */
function shownStatus(view, number) {
  const seat = view.seats[number];
  if (view.paused && view.ready_to_resume.includes(number)) return "ready";
  if (seat.stand_in) return "stand_in";
  if (seat.holiday_until) return "holiday";
  return view.paused && isActing(seat) ? "paused" : seat.status;
}

export class Seats {
  #list;
  #game;
  #chips;
  #drawnView;
  /** Each place's own copy of a chip, since a game may move a seat from one place to another. */
  #copies = new WeakMap();

  /** `chips` is a template that the server filled, so that names look as on every other page. */
  constructor(list, game, chips) {
    this.#list = list;
    this.#game = game;
    this.#chips = [...document.importNode(chips.content, true).children];
  }

  /** A seat is drawn in the game's own place for it, if there is one, and else in the list. */
  draw(view, age, noteOf) {
    const isNewView = view !== this.#drawnView;
    if (isNewView) this.#renameChips(view);
    const notes = view.seats.map((_, number) => noteOf(number));
    const seatIn = (place, number, isCard) =>
      drawnSeat(view, number, {
        chip: this.#chipIn(place, number),
        note: notes[number],
        age,
        isCard,
      });
    const listed = new Set(view.seats.keys());
    for (const slot of this.#game.querySelectorAll(".seat-slot")) {
      const number = Number(slot.dataset.seat);
      listed.delete(number);
      render(seatIn(slot, number, !slot.closest(".is-crowded")), slot);
    }
    const hasCards = listed.size <= MOST_CARDS && notes.some((note) => note instanceof Object);
    // On a phone, the longer names in a row of seats get its spare width.
    const item = (number) => html`
      <li class=${isActing(view.seats[number]) ? "is-acting" : ""} style="--name-weight: ${view.seats[number].name.length ** 3}">
        ${seatIn(this.#list, number, hasCards)}
      </li>`;
    render([...listed].map(item), this.#list);
    this.#list.classList.toggle("has-cards", hasCards);
    this.#list.hidden = !listed.size;
    this.#list.dataset.count = listed.size;
    this.#list.classList.toggle("is-crowded", listed.size >= CROWD);
    this.#drawnView = view;
    if (!isNewView) return;
    for (const { member, presence } of view.seats) if (member) showPresence(member, presence);
  }

  #chipIn(place, number) {
    const chip = this.#chips[number];
    if (!(chip instanceof Node)) return chip;
    if (!this.#copies.has(place)) this.#copies.set(place, []);
    const copies = this.#copies.get(place);
    copies[number] ??= chip.cloneNode(true);
    return copies[number];
  }

  /** A player who has left may delete their account. Their name, picture and link then go. */
  #renameChips({ seats }) {
    seats.forEach(({ name }, seat) => {
      if (!this.#drawnView || name === this.#drawnView.seats[seat].name) return;
      this.#chips[seat] = html`
        <div class="seat-chip">
          <span class="chip"><span class="avatar">${icon("user")}</span><span class="chip-name">${name}</span></span>
        </div>`;
    });
  }
}

function drawnSeat(view, number, { chip, note, age, isCard }) {
  const seat = view.seats[number];
  const times = timesOf(view, seat, age);
  const shown = shownStatus(view, number);
  const status = STATUSES[shown];
  const label = statusLabel(view, number, shown, times);
  const holiday = seat.holiday_until && holidayInWords(seat);
  const classes = {
    seat: true,
    "is-card": isCard,
    "is-you": number === view.you,
    "is-acting": isActing(seat),
  };
  return html`
    <div class=${classMap(classes)} data-status=${shown}>
      ${chip}
      ${status ? html`<span class="seat-icon" title=${status.label}>${icon(status.icon)}</span>` : nothing}
      <span class="seat-line">
        ${label ? html`<span class="seat-status" title=${holiday ?? nothing}>${label}</span>` : nothing}
        ${note ? html`<span class="seat-note">${note}</span>` : nothing}
      </span>
      ${view.result ? rank(view, number) : clock(view, seat, times)}
      ${times.bar === null ? nothing : moveBar(view, times)}
    </div>`;
}

export const holidayInWords = ({ name, holiday_until: until }) =>
  gettext("%(name)s is on holiday until %(date)s.", { name, date: dateInWords(until) });

function statusLabel(view, number, status, times) {
  const seat = view.seats[number];
  if (status === "holiday")
    return gettext("Away until %(date)s", { date: shortDate(seat.holiday_until) });
  if (status === "to_move" && seat.thinking) return gettext("Still thinking");
  if (status === "to_move" && times.turn === 0) return gettext("Using the reserve");
  if (status === "waiting" && arePartners(view, view.you, number)) return gettext("Partner");
  return STATUSES[status]?.label ?? (number === view.you ? gettext("You") : null);
}

function rank({ result, seats }, number) {
  if (seats.length === 1) return nothing;
  const place = result.ranks[number];
  const label = gettext("Rank %(place)s", { place });
  return html`<span class="seat-rank" role="img" aria-label=${label} title=${label}>${place === 1 ? icon("trophy") : nothing}${ordinal(place)}</span>`;
}

function ordinal(place) {
  const kind = new Intl.PluralRules(lang, { type: "ordinal" }).select(place);
  const special = {
    one: gettext("%(place)sst", { place }),
    two: gettext("%(place)snd", { place }),
    few: gettext("%(place)srd", { place }),
  };
  return special[kind] ?? gettext("%(place)sth", { place });
}

function clock(view, seat, times) {
  if (times.clock === null || seat.status === "zombie" || view.state !== "playing") return nothing;
  const face = view.pace ? slowClockFace(times) : clockFace(times.clock);
  return html`<span class="seat-clock number ${isClockLow(view, times) ? "is-low" : ""}" role="timer">${face}</span>`;
}

function slowClockFace({ turn, reserve }) {
  const label = gettext("%(turn)s for the turn, and %(reserve)s in reserve", {
    turn: spanInWords(turn),
    reserve: spanInWords(reserve),
  });
  return html`
    <span class="slow-clock" role="img" aria-label=${label} title=${label}>
      ${shortSpan(turn || reserve)}${turn && reserve ? html`<small>+${shortSpan(reserve)}</small>` : nothing}
    </span>`;
}

function moveBar(view, times) {
  const [left, whole] = view.pace ? [times.turn, view.pace.turn] : [times.bar, view.clock.move];
  const label = gettext("%(time)s left for this move", { time: timeInWords(view, left) });
  return html`
    <span class="move-bar ${isInDanger(view, times) ? "is-low" : ""}" role="img" aria-label=${label}>
      <span style="scale: ${Math.min(1, left / (whole * 1000)).toFixed(3)} 1"></span>
    </span>`;
}
