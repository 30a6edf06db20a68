"""What everyone sees: all but the dice to come."""

from games.contract import Json, Seat

from . import boxes
from .boxes import BOXES, Sheet, points
from .rules import THROWS, State


def view_of(state: State, seat: Seat | None) -> Json:
    last, open_now = state.last, () if state.is_over else boxes.empty_boxes(state.sheet)
    return {
        "turn": state.turn,
        "to_move": None if state.is_over else state.mover,
        "dice": list(state.dice),
        "kept": list(state.kept),
        "throws_left": state.throws_left,
        "offers": {BOXES[box]: points(state.dice)[box] for box in open_now},
        "players": [_player(sheet) for sheet in state.sheets],
        "last": last and {"seat": last.seat, "box": BOXES[last.box], "dice": list(last.dice)},
    }


def _player(sheet: Sheet) -> Json:
    is_undecided = not boxes.bonus(sheet) and boxes.bonus_is_in_reach(sheet)
    return {
        "boxes": {box: n for box, n in zip(BOXES, sheet, strict=True) if n is not None},
        "upper": boxes.upper_sum(sheet),
        "bonus": None if is_undecided else boxes.bonus(sheet),
        "total": boxes.total(sheet),
    }


def state_in(view: Json) -> State:
    """The position that a view shows. It has no seed, so it cannot tell the dice to come."""
    sheets = tuple(tuple(map(player["boxes"].get, BOXES)) for player in view["players"])
    throw = THROWS - 1 - view["throws_left"]
    return State("", sheets, view["turn"], throw, tuple(view["dice"]))
