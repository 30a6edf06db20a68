// The entry point of the replay, which steps through a game that is over.

import { element, embedded } from "./page.js";
import { gettext, money } from "./parts.js";
import { Review } from "./review.js";
import { loadGame, Stage } from "./stage.js";

const AUTOPLAY_MS = 900;
// Browsers limit how often the address may be rewritten, and scrubbing would pass the limit.
const ADDRESS_AFTER_MS = 200;

const ending = embedded("first-view");
const { frames, log } = embedded("film");
const scrubber = element("scrubber");
const last = frames.length - 1;
const writeScore = "money" in document.querySelector(".timeline").dataset ? money : String;
const gameCode = await loadGame(ending);
const stage = new Stage(gameCode);
const review = new Review(goByHand, last);
let autoplay = null;
let addressTimer;

function viewAt(version, otherFrame) {
  const { game, own, progress, zombies, to_move: toMove } = { ...frames[version], ...otherFrame };
  const views = own.map((fields) => ({ ...game, ...fields }));
  const shown = { version, game, you: null, viewpoint: review.viewpoint, views };
  if (version === last && !otherFrame) return { ...ending, ...shown };
  const seats = ending.seats.map(({ name, member, presence }, seat) => ({
    name,
    member,
    presence,
    status: zombies.includes(seat) ? "zombie" : toMove.includes(seat) ? "to_move" : "waiting",
  }));
  return { ...ending, ...shown, seats, progress, state: "playing", result: null };
}

/** `instead` is the `{frame, log}` of a better move than the one that led to this version. */
function goTo(wanted, instead) {
  const version = Math.max(0, Math.min(last, wanted));
  const position = gettext("Move %(version)s of %(last)s", { version, last });
  const played = log.filter((line) => line.version <= (instead ? version - 1 : version));
  stage.log.replace([...played, ...(instead?.log ?? [])]);
  stage.show(viewAt(version, instead?.frame));
  review.update(version, Boolean(instead));
  scrubber.value = version;
  scrubber.setAttribute("aria-valuetext", position);
  element("move-number").textContent = position;
  document.querySelectorAll("[data-chart=scores] .chart-legend .number").forEach((figure, seat) => {
    figure.textContent = writeScore(frames[version].scores[seat]);
  });
  const link = new URL(`?move=${version}`, location.href);
  element("move-link").value = link;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_AFTER_MS);
  if (version === last) setAutoplay(false);
}

function setAutoplay(on) {
  clearInterval(autoplay);
  autoplay = on ? setInterval(() => goTo(stage.view.version + 1), AUTOPLAY_MS) : null;
  element("autoplay").setAttribute("aria-pressed", on);
}

function goByHand(version, instead) {
  setAutoplay(false);
  goTo(version, instead);
}

scrubber.addEventListener("input", () => goByHand(scrubber.valueAsNumber));
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () =>
    goByHand(stage.view.version + Number(button.dataset.step)),
  );
}
element("autoplay").addEventListener("click", () => {
  setAutoplay(!autoplay);
  if (autoplay) goTo(stage.view.version === last ? 0 : stage.view.version + 1);
});
document.addEventListener("keydown", ({ key, target, altKey, metaKey, defaultPrevented }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const isForOthers =
    altKey || metaKey || defaultPrevented || target.closest("input, select, dialog");
  if (step && !isForOthers) goByHand(stage.view.version + step);
});
// A board may use the arrow keys for someone who tabbed into it. A click must not hand them over.
element("game").addEventListener("click", ({ detail }) => detail && document.activeElement.blur());
element("check-shuffle")?.addEventListener("click", async ({ currentTarget }) => {
  const { recordUrl } = currentTarget.dataset;
  const { checkShuffle } = await import("./shuffle-check.js");
  checkShuffle(element("shuffle-findings"), {
    game: gameCode,
    recordUrl,
    shownHash: ending.seed_hash,
  });
});

goTo(scrubber.valueAsNumber);
review.open();
