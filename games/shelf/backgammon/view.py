"""What everyone sees: all but the dice to come. See docs/games.md."""

from functools import lru_cache
from typing import TypeAlias

from games.contract import Json, Seat

from .board import BAR, OFF, Board, Play, Side, after_hop, hops, in_order, pips, plays
from .moves import to_move
from .notation import written
from .state import State, Won

Way: TypeAlias = list[int]  # from, to, the die, 1 if it hits, and the stage that it leads to
COMPLETE = 0  # the stage with no way on


def view_of(state: State, seat: Seat | None) -> Json:
    last, scores = state.last_turn, state.scores
    return {
        "phase": state.phase,
        "turn": None if state.phase == "over" else state.mover,
        "to_move": next(iter(to_move(state)), None),
        "players": [_player(side, score) for side, score in zip(state.sides, scores, strict=True)],
        "dice": state.dice and list(state.dice),
        "stages": state.dice and stages(state.board, state.dice),
        "cube": {"value": state.cube, "owner": state.cube_owner} if state.uses_cube else None,
        "crawford": state.is_crawford,
        "match_to": state.match_to,
        "games": [won._asdict() for won in state.games],
        "turns": state.turns,
        "last_turn": last
        and {"seat": last.seat, "dice": list(last.dice), "hops": written(last.play)},
    }


def _player(side: Side, score: int) -> Json:
    return {
        "points": list(side[OFF + 1 : BAR]),
        "bar": side[BAR],
        "off": side[OFF],
        "pips": pips(side),
        "score": score,
    }


def state_in(view: Json) -> State:
    """The position that a view shows. It has no seed, so it cannot tell the dice to come."""
    first, second = ((p["off"], *p["points"], p["bar"]) for p in view["players"])
    cube = view["cube"] or {"value": 1, "owner": None}
    return State(
        seed="",
        match_to=view["match_to"],
        uses_cube=view["cube"] is not None,
        sides=(first, second),
        mover=view["turn"],
        phase=view["phase"],
        dice=view["dice"] and (view["dice"][0], view["dice"][1]),
        cube=cube["value"],
        cube_owner=cube["owner"],
        is_crawford=view["crawford"],
        games=tuple(Won(**won) for won in view["games"]),
    )


@lru_cache(maxsize=16)  # each viewer asks in turn
def stages(board: Board, dice: tuple[int, int]) -> list[list[Way]]:
    """A roll played one checker at a time, so that a page can offer each hop and know no rules.

    Each stage has the hops that may follow. The turn begins at the last stage.
    """
    legal = plays(board, dice)
    found: list[list[Way]] = [[]]
    known: dict[tuple[Play, tuple[int, ...]], int | None] = {}

    def stage_after(made: Play, position: Board, left: tuple[int, ...]) -> int | None:
        """None if no legal play begins with these hops."""
        if made in legal:
            return COMPLETE
        if (made, left) not in known:
            ways = []
            for die in sorted(set(left)):
                rest = left[1:] if left[0] == die else left[:1]
                for hop in hops(position, die):
                    after = after_hop(position, hop)
                    if (stage := stage_after(in_order((*made, hop)), after, rest)) is not None:
                        ways.append([*hop, die, after[1][BAR] - position[1][BAR], stage])
            known[made, left] = len(found) if ways else None
            if ways:
                found.append(ways)
        return known[made, left]

    stage_after((), board, dice * 2 if dice[0] == dice[1] else dice)
    return found
