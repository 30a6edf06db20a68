// The turn that the player is putting together, which lives in the table's draft.

import { boardOf, destinations, nextHops, read, turnSoFar, written } from "./hops.js";

/** All that the board and the buttons show. The viewer's checkers are `board.own`. */
export function turnAt(table) {
  const { game, you, yourMove, pending, draft, hint } = table;
  const near = you ?? 0;
  const still = { near, made: [], sources: new Set(), targets: new Map(), chosen: null };
  if (!yourMove || game.phase !== "move") return { ...still, board: boardOf(game, near) };
  const made = draft.made ?? [];
  const sofar = turnSoFar(game, made);
  const turn = { ...still, made, board: sofar.board, diceLeft: sofar.dice };
  if (pending) return turn;
  const sources = new Set(nextHops(sofar).map((hop) => hop.from));
  const chosen = sources.has(draft.chosen) ? draft.chosen : null;
  const shown = chosen ?? (sources.has(draft.pointed) ? draft.pointed : null);
  const hinted = hint?.hops?.filter((hop) => !made.map(written).includes(hop)).map(read);
  return {
    ...turn,
    sources,
    chosen,
    targets: shown === null ? new Map() : destinations(sofar, shown),
    hinted: hinted?.find((hop) => sources.has(hop.from)),
    isComplete: sources.size === 0,
  };
}

/** A checker with one place to go goes there at once. Undo takes it back. */
export function choose(table, turn, place) {
  const add = (hops) => table.edit({ made: [...turn.made, ...hops], chosen: null, pointed: null });
  if (turn.chosen !== null && turn.targets.has(place)) return add(turn.targets.get(place));
  if (!turn.sources.has(place) || place === turn.chosen) return table.edit({ chosen: null });
  const ways = [...destinations(turnSoFar(table.game, turn.made), place).values()];
  return ways.length === 1 ? add(ways[0]) : table.edit({ chosen: place });
}

export const undo = (table, turn) => table.edit({ made: turn.made.slice(0, -1), chosen: null });
export const send = (table, turn) => table.move({ type: "move", hops: turn.made.map(written) });
