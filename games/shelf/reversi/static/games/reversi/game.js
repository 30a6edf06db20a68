// Reversi's table: the kit's grid and discs, with a preview of what a move would flip.

import {
  disc,
  figure,
  gettext,
  grid,
  html,
  isTap,
  ngettext,
  nothing,
  seat,
} from "../../js/kit/kit.js";

const COLUMNS = [..."abcdefgh"];
const ROWS = [..."12345678"];
/** @type {("dark" | "light")[]} */
const COLOURS = ["dark", "light"];

const colourName = (owner) => (owner === 0 ? gettext("Dark") : gettext("Light"));

/** The seat whose disc is on a square, or null. */
const ownerOf = (game, [column, row]) =>
  ({ D: 0, L: 1 })[game.board[ROWS.indexOf(row)][COLUMNS.indexOf(column)]] ?? null;

/** The square whose move is being considered, or null. */
function previewed({ game, draft, yourMove, pending }) {
  const name = draft.tapped ?? draft.pointed;
  return yourMove && !pending && name in game.options ? name : null;
}

export function prompt({ game, names, yourMove }) {
  if (!yourMove) return gettext("%(name)s must place a disc.", { name: names[game.to_move] });
  return game.last !== null && ownerOf(game, game.last) === game.to_move
    ? gettext("Your opponent had to pass: place another disc.")
    : gettext("Your turn: place a disc.");
}

export const seatNote = ({ game }, owner) =>
  figure([disc(COLOURS[owner]), " ", colourName(owner)], game.discs[owner]);

/** Nothing is hidden, so it is the player's colour and what they can play. */
export function handInWords({ game, you, yourMove }) {
  const open = yourMove ? Object.keys(game.options) : [];
  return [colourName(you), ...open.map((square) => label(game, square, null, true))].join(". ");
}

export function draw(table) {
  const { game, viewpoint } = table;
  const square = (column, row) => squareAt(table, column + row);
  return html`
    <div class="reversi" data-mover=${game.to_move ?? nothing}>
      ${seat(table, 1 - viewpoint)}
      ${grid({ label: gettext("Board"), columns: COLUMNS, rows: ROWS, square })}
      <p class="reversi-note">${note(table)}</p>
      ${seat(table, viewpoint)}
    </div>`;
}

function squareAt(table, name) {
  const { game, yourMove, pending, draft, hint, edit, move } = table;
  const sent = pending ? [pending.square, ...game.options[pending.square]] : [];
  const owner = sent.includes(name) ? game.to_move : ownerOf(game, name);
  const isOpen = yourMove && !pending && name in game.options;
  const preview = previewed(table);
  const play = (click) =>
    isTap(click) && draft.tapped !== name ? edit({ tapped: name }) : move({ square: name });
  return {
    label: label(game, name, owner, isOpen),
    content: owner === null ? nothing : disc(COLOURS[owner], { id: name }),
    classes: {
      "is-previewed": name === preview,
      "is-hinted": isOpen && name === hint?.square,
      "would-flip": Boolean(preview) && game.options[preview].includes(name),
      "is-last": name === (pending?.square ?? game.last),
    },
    onPick: isOpen ? play : null,
    onPoint(isPointedAt) {
      if (isPointedAt && isOpen)
        edit({ pointed: name, tapped: draft.tapped === name ? name : null });
      else if (!isPointedAt && draft.pointed === name) edit({ pointed: null });
    },
  };
}

function label(game, square, owner, isOpen) {
  if (isOpen) {
    const count = game.options[square].length;
    return ngettext(
      "Play %(square)s and flip %(count)s disc",
      "Play %(square)s and flip %(count)s discs",
      count,
      { square },
    );
  }
  if (owner === null) return gettext("%(square)s, empty", { square });
  const params = { square, colour: colourName(owner) };
  return square === game.last
    ? gettext("%(square)s, %(colour)s, played last", params)
    : gettext("%(square)s, %(colour)s", params);
}

function note(table) {
  const { game, draft, yourMove } = table;
  const square = previewed(table);
  if (square) {
    const count = game.options[square].length;
    return square === draft.tapped
      ? ngettext(
          "Tap %(square)s again to flip %(count)s disc.",
          "Tap %(square)s again to flip %(count)s discs.",
          count,
          { square },
        )
      : ngettext("%(square)s flips %(count)s disc.", "%(square)s flips %(count)s discs.", count, {
          square,
        });
  }
  if (yourMove) return gettext("The dots show where you can play.");
  const empty = 64 - game.discs[0] - game.discs[1];
  if (!empty) return gettext("The board is full.");
  return ngettext("%(count)s square is empty.", "%(count)s squares are empty.", empty);
}
