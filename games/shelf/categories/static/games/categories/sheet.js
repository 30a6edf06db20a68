// Everyone's answers, by category. Those that are alike are shown, and struck, as one.

import { classMap, gettext, html, ngettext, nothing } from "../../js/kit/kit.js";

const MOST_NAMES = 2;

/** The strikes that the viewer has made, or is preparing. */
export const ownStrikes = ({ game, draft, leftDraft }) =>
  game.strike ?? draft.strike ?? leftDraft?.strike ?? [];

export function sheet(table, categories) {
  const { game, isLesson } = table;
  const column = (answers, category) => html`
    <section>
      <h3 lang=${isLesson ? nothing : game.language}>${categories[category]}</h3>
      <ul>${grouped(answers).map((alike) => html`<li>${answer(table, alike, category)}</li>`)}</ul>
      ${answers.length ? nothing : html`<p class="muted small">${gettext("Nobody found one.")}</p>`}
    </section>`;
  return html`<div class="words-sheet">${game.sheet.answers.map(column)}</div>`;
}

/** In an order that no strike changes. */
function grouped(answers) {
  const firsts = new Set(answers.map((each) => each.same_as));
  return [...firsts].map((first) => answers.filter((each) => each.same_as === first));
}

function answer(table, alike, category) {
  const { game, you, yourMove } = table;
  const isJudging = game.phase === "judge";
  const others = alike.map((each) => each.typed_by).filter((seat) => seat !== you);
  const strikes = isJudging ? ownStrikes(table) : [];
  const isThis = ([seat, where]) => where === category && others.includes(seat);
  const isStruck = strikes.some(isThis);
  // Copies of an answer can fare differently, so the viewer's own speaks for them.
  const { verdict, strikes: count } = alike.find((each) => each.typed_by === you) ?? alike[0];
  const points = game.worth[verdict] ?? 0;
  const readable = alike.find((each) => !each.withheld);
  const classes = classMap({
    "words-answer": true,
    "is-own": others.length < alike.length,
    "is-void": !points,
  });
  const content = html`
    <b lang=${game.language}>${readable?.text ?? gettext("(not shown)")}</b>
    <span class="words-points" role="img" aria-label=${ngettext("%(count)s point", "%(count)s points", points)}>${points}</span>
    <small>${verdict === "wrong_letter" ? html`<em>${gettext("Wrong letter")}</em> · ` : nothing}${authors(table, alike)}</small>
    ${count ? html`<i class="words-strikes" title=${gettext("Strikes so far, and how many it takes")}>× ${count}/${game.strikes_needed}</i>` : nothing}`;
  if (!(isJudging && yourMove && others.length && readable) || verdict === "wrong_letter")
    return html`<div class=${classes} ?data-struck=${isStruck}>${content}</div>`;
  const toggle = () => {
    const kept = strikes.filter((pair) => !isThis(pair));
    const strike = isStruck ? kept : [...kept, ...others.map((seat) => [seat, category])];
    table.edit({ strike });
    table.leaveDraft({ type: "judge", strike });
  };
  return html`<button type="button" class=${classes} aria-pressed=${isStruck} ?data-struck=${isStruck} @click=${toggle}>${content}</button>`;
}

function authors({ names, you }, alike) {
  const seats = alike.map((each) => each.typed_by);
  seats.sort((one, other) => Number(other === you) - Number(one === you));
  const named = seats.map((seat) => (seat === you ? gettext("You") : names[seat]));
  return named.length > MOST_NAMES ? `${named[0]} +${named.length - 1}` : named.join(", ");
}
