// A plot: the viewer's, whose squares are buttons, and the neighbours' small ones.

import {
  arrowKeys,
  classMap,
  gettext,
  html,
  keyed,
  listed,
  moving,
  nothing,
  svg,
} from "../../js/kit/kit.js";
import { plant, planted } from "./art.js";
import { covers, madeBy, markSquare, markStroke, toggleCrop } from "./draft.js";
import { CROPS, cropName, SIDE, squareName } from "./names.js";

const UNIT = 40;
const corner = (n) => [(n % SIDE) * UNIT, Math.floor(n / SIDE) * UNIT];
const at = (n) => `translate(${corner(n)})`;

/** By square, its crop or null. A planting that is not yet revealed is drawn as if it were. */
export function cropsOf(table, seat) {
  const { game } = table;
  const crops = [...game.players[seat].plot].map((mark) => (mark === "." ? null : Number(mark)));
  const made = madeBy(table, seat);
  for (const n of made?.squares ?? []) crops[n] = CROPS.indexOf(game.packets[0][made.packet].crop);
  return crops;
}

export const plantsOn = (game, squares) => squares.reduce((sum, n) => sum + game.yields[n], 0);

export const plantsOf = (game, crops, crop) =>
  plantsOn(
    game,
    [...crops.keys()].filter((n) => crops[n] === crop),
  );

/** One outline for all the squares of a crop, so that those which touch make one bed. */
function bedPath(crops, crop) {
  const has = (n) => crops[n] === crop;
  const box = (n, wide, high) => `M${corner(n).map((v) => v + 7)}h${wide}v${high}h-${wide}Z`;
  return [...crops.keys()]
    .filter(has)
    .map((n) => {
      const [right, below] = [n % SIDE < SIDE - 1 && has(n + 1), has(n + SIDE)];
      if (right && below && has(n + SIDE + 1)) return box(n, 66, 66);
      return box(n, right ? 66 : 26, 26) + box(n, 26, below ? 66 : 26);
    })
    .join("");
}

function soil(game, n) {
  const isWet = game.wet.includes(n);
  return svg`<g transform=${at(n)}>
    <rect class=${isWet ? "allot-wet" : "allot-soil"} x="1" y="1" width="38" height="38" rx="5"/>
    ${
      isWet
        ? svg`<path class="allot-drops" d="M15 12c6 8 4 11 0 11s-6-3 0-11Zm10 6c6 8 4 11 0 11s-6-3 0-11Z"/>`
        : svg`<path class="allot-furrows" d=${(n % 5) % 2 ? "M8 11h15m4 0h5M8 20h5m4 0h15M8 29h24" : "M8 11h24M8 20h16m4 0h4M8 29h7m4 0h13"}/>`
    }
  </g>`;
}

function ground(game, crops) {
  const [first, second] = game.pond;
  const water = `M${corner(first).map((v) => v + 20)}L${corner(second).map((v) => v + 20)}`;
  return svg`
    ${crops.map((_, n) => soil(game, n))}
    <g stroke-linecap="round">
      <path d=${water} stroke="#6fa24a" stroke-width="39"/>
      <path d=${water} stroke="#d8cba6" stroke-width="36"/>
      <path d=${water} stroke="#3a8fb7" stroke-width="32"/>
      <path d=${water} stroke="#62b6d6" stroke-width="24"/>
    </g>
    <use href="#allot-lily" transform=${at(first)}/>
    <use href="#allot-duck" transform=${at(second)}/>
    ${game.rocks.map((n) => svg`<use href="#allot-rock" transform=${at(n)}/>`)}
    ${CROPS.map((_, crop) => {
      const outline = bedPath(crops, crop);
      return svg`<path class="allot-bed-edge" d=${outline}/><path class="allot-bed" data-crop=${crop} d=${outline}/>`;
    })}`;
}

export function grownBy(table, seat) {
  const crops = cropsOf(table, seat);
  const grown = CROPS.map((_, crop) => [cropName(crop), plantsOf(table.game, crops, crop)])
    .filter(([, plants]) => plants)
    .map((each) => each.join(" "));
  return listed(grown) || gettext("Bare ground");
}

export function smallPlot(table, seat) {
  const { game } = table;
  const crops = cropsOf(table, seat);
  const sprite = (crop, n) =>
    svg`<g transform=${at(n)}>${keyed(
      crop,
      svg`
    <g class="allot-sprout">${planted(crop, game.wet.includes(n))}</g>`,
    )}</g>`;
  return html`
    <svg class="allot-small" viewBox="0 0 240 240" role="img" aria-label=${grownBy(table, seat)}>
      ${ground(game, crops)}
      ${crops.map((crop, n) => (crop === null ? nothing : sprite(crop, n)))}
    </svg>`;
}

function squareLabel(game, n, crop) {
  const what =
    (game.pond.includes(n) && gettext("Pond")) ||
    (game.rocks.includes(n) && gettext("Rock")) ||
    (crop === null ? gettext("Bare ground") : cropName(crop));
  return [squareName(n), what, ...(game.wet.includes(n) ? [gettext("wet")] : [])].join(", ");
}

/** The squares that the pointer has crossed since it went down. */
let stroke = [];

function squareUnder({ clientX, clientY }) {
  const square = document.elementFromPoint(clientX, clientY)?.closest("[data-square]");
  return square ? Number(square.getAttribute("data-square")) : null;
}

export function ownPlot(table, plan) {
  const { game, hint, isLesson, viewpoint } = table;
  const crops = cropsOf(table, viewpoint);
  const isMarking = plan.isOpen && plan.packet !== undefined;
  const isSelling = plan.isOpen && game.phase === "market";
  // A replay points out what the move has just planted.
  const latest =
    (table.views && (plan.isMade ? plan : game.players[viewpoint].planted)?.squares) || [];
  const onMove = (event) => {
    const n = isMarking && event.buttons && stroke.length ? squareUnder(event) : null;
    if (n === null || n === stroke.at(-1)) return;
    stroke.push(n);
    markStroke(table, plan, stroke);
  };
  const press = (n, click) => {
    if (click.detail && stroke.length > 1) return;
    if (isMarking) markSquare(table, plan, n);
    if (isSelling && crops[n] !== null) toggleCrop(table, plan, crops[n]);
  };
  const square = (crop, n) => {
    const isWet = game.wet.includes(n);
    const isMarked = isMarking && plan.squares.includes(n);
    const isSold = plan.crops.includes(CROPS[crop]);
    const canPress = isMarking ? covers(plan.places, n) : isSelling && crop !== null;
    const classes = {
      "is-marked": isMarked,
      "is-sold": isSold,
      "is-latest": latest.includes(n),
      "is-open": isMarking && !plan.option && covers(plan.fits, n),
      "is-hinted": isLesson && plan.isOpen && Boolean(hint?.squares?.includes(n)),
    };
    const piece = moving({
      id: `${viewpoint} ${n}`,
      from: "drop",
      to: `stall-${crop}`,
      sound: "wood",
    });
    return html`
      <button type="button" class="allot-square ${classMap(classes)}" data-square=${n}
        data-crop=${isMarked ? plan.crop : nothing} tabindex=${n === (plan.marks.at(-1) ?? 0) ? 0 : -1}
        aria-label=${squareLabel(game, n, crop)} aria-pressed=${isMarked || isSold}
        aria-disabled=${!canPress} @click=${(click) => press(n, click)}>
        ${crop === null ? nothing : html`<span ${piece}>${plant(crop, isWet)}</span>`}
        ${isMarked ? html`<span class="allot-ghost">${plant(plan.crop, isWet)}</span>` : nothing}
      </button>`;
  };
  return html`
    <div class="allot-plot ${isMarking ? "is-marking" : ""}">
      <svg viewBox="0 0 240 240" aria-hidden="true">${ground(game, crops)}</svg>
      <div class="allot-squares" role="group" aria-label=${gettext("The plot of %(name)s", { name: table.names[viewpoint] })}
        @keydown=${arrowKeys(SIDE)} @pointermove=${onMove}
        @pointerdown=${(event) => (stroke = [squareUnder(event)].filter((n) => n !== null))}>
        ${crops.map(square)}
      </div>
    </div>`;
}
