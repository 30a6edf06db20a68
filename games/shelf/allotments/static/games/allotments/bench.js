// The potting bench, under the plot: the week's packets or the market's crates, and the button.

import { arrowKeys, gettext, html, moving, nothing } from "../../js/kit/kit.js";
import { diagram, plant } from "./art.js";
import { choosePacket, toggleCrop } from "./draft.js";
import { CROPS, cropName, prizeOf, seasonName, shapeOf, WEEKS_A_SEASON } from "./names.js";
import { cropsOf, plantsOf, plantsOn } from "./plot.js";
import { coin, latestTakings, plantCount, sum } from "./village.js";

export const packetName = ({ crop, shape }) =>
  `${cropName(CROPS.indexOf(crop))}, ${shapeOf(shape).name}`;

export function bench(table, plan) {
  const { game } = table;
  if (game.phase === "over") return nothing;
  const isMarket = game.phase === "market";
  return html`
    <div class="allot-bench">
      <div class="allot-choices" @keydown=${arrowKeys()}>${isMarket ? crates(table, plan) : packets(table, plan)}</div>
      ${nextWeek(game, game.packets[isMarket ? 0 : 1])}
      <div class="allot-action"><p role="status">${note(table, plan)}</p>${action(table, plan)}</div>
    </div>`;
}

const isCramped = ({ options }) => options.some(({ move }) => move.squares?.length === 1);

function packets(table, plan) {
  const { game, hint, isLesson } = table;
  return game.packets[0].map((packet, number) => {
    const crop = CROPS.indexOf(packet.crop);
    const fits = plan.options.some(({ move }) => move.packet === number);
    const isBarred = plan.isOpen && !fits;
    const isHinted = isLesson && plan.isOpen && hint?.packet === number && plan.packet !== number;
    return html`
      <button type="button" class="allot-packet ${isHinted ? "is-hinted" : ""}" data-crop=${crop}
        ${moving({ id: `packet ${game.week} ${number}`, from: "next-week", sound: "deal" })}
        ?data-takes-focus=${number === 0} ?data-faded=${isBarred || (plan.isMade && plan.packet !== number)}
        aria-label=${packetName(packet)} aria-pressed=${plan.packet === number}
        aria-disabled=${!plan.isOpen || !fits} @click=${() => fits && choosePacket(table, plan, number)}>
        <strong>${isBarred ? gettext("No room") : cropName(crop)}</strong>
        ${plant(crop)}${diagram(isCramped(plan) ? "#" : shapeOf(packet.shape).picture, crop)}
      </button>`;
  });
}

function crates(table, plan) {
  const { game, hint, isLesson, viewpoint } = table;
  const crops = cropsOf(table, viewpoint);
  return CROPS.map((name, crop) => {
    const plants = plantsOf(game, crops, crop);
    if (!plants) return nothing;
    const isSold = plan.crops.includes(name);
    const isHinted = isLesson && plan.isOpen && !isSold && hint?.crops?.includes(name);
    const coins = plants * game.prices[crop];
    return html`
      <button type="button" class="allot-crate ${isHinted ? "is-hinted" : ""}" data-takes-focus
        aria-label=${gettext("%(crop)s: sell for %(coins)s", { crop: cropName(crop), coins })}
        aria-pressed=${isSold} aria-disabled=${!plan.isOpen} @click=${() => toggleCrop(table, plan, crop)}>
        ${plant(crop)}<small>×${plants}</small>${coin(coins)}
        <strong>${isSold ? gettext("To sell") : gettext("To keep")}</strong>
      </button>`;
  });
}

function nextWeek(game, offer) {
  if (!offer) return nothing;
  const isAfterMarket = game.phase === "market" || (game.week + 1) % WEEKS_A_SEASON === 0;
  const small = (packet) => {
    const crop = CROPS.indexOf(packet.crop);
    return html`<span role="img" aria-label=${packetName(packet)}>${plant(crop)}${diagram(shapeOf(packet.shape).picture, crop)}</span>`;
  };
  return html`
    <div class="allot-next" data-spot="next-week">
      <small>${isAfterMarket ? gettext("Next season") : gettext("Next week")}</small>${offer.map(small)}
    </div>`;
}

function takings(table, plan) {
  const crops = cropsOf(table, table.viewpoint);
  const worth = (crop) => plantsOf(table.game, crops, crop) * table.game.prices[crop];
  return {
    market: sum(plan.crops.map((name) => worth(CROPS.indexOf(name)))),
    show: sum(plan.option.show),
  };
}

function note(table, plan) {
  const { game, draft, viewpoint } = table;
  if (Number.isInteger(draft.prize)) {
    const { name, rule } = prizeOf(game.prizes[draft.prize]);
    return html`<b>${name}</b> · ${rule}`;
  }
  if (game.phase === "market") {
    if (!plan.option) return nothing;
    return gettext("%(market)s at the market, and %(show)s at the show.", takings(table, plan));
  }
  if (plan.option) {
    const { crop, squares } = plan;
    return html`<b>${cropName(crop)}</b> · ${plantCount(plantsOn(game, squares))}`;
  }
  if (plan.isOpen && isCramped(plan)) return gettext("No shape fits, so plant a single square.");
  if (plan.isOpen && plan.packet !== undefined) {
    return plan.marks.length
      ? gettext("Mark more squares to finish the shape.")
      : gettext("Tap or trace its shape on your plot, any way round.");
  }
  const latest = latestTakings(game, viewpoint);
  if (latest) {
    const params = { market: latest.market, show: sum(latest.show) };
    return html`<b>${seasonName(game.past_prices.length - 1)}</b> · ${gettext("%(market)s at the market, and %(show)s at the show.", params)}`;
  }
  const tips = [
    gettext("A wet square grows two plants."),
    gettext("Press a prize to read its rule."),
  ];
  return (plan.isOpen && tips[game.week]) || nothing;
}

function action(table, plan) {
  if (!plan.isOpen) return nothing;
  const rest = plan.options.find(({ move }) => move.type === "rest");
  const move = (rest ?? plan.option)?.move;
  let label = plan.packet === undefined ? gettext("Choose a packet") : gettext("Plant it");
  if (rest) label = gettext("Rest this week");
  if (move?.crops) {
    const coins = sum(Object.values(takings(table, plan)));
    label = move.crops.length
      ? gettext("Sell, and take %(coins)s", { coins })
      : gettext("Keep all, and take %(coins)s", { coins });
  }
  return html`<button type="button" class="button brass" aria-disabled=${!move} @click=${() => move && table.move(move)}>${label}</button>`;
}
