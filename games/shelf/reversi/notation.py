"""A game as players write it down: f5d6c3, or 1. F5 D6 2. C3 pass, and the like."""

import re

from games.contract import BadRecord, IllegalMove, Json

from . import moves
from .board import LABELS
from .moves import State

_WORD = re.compile(
    r"""
      (?P<square>[a-z]\d(?!\d+(?:\s|$)))
    | (?P<no_move>passe[sd]?|pass|pa|ps|--|[–—]{2})
    | (?P<result>(?P<dark>\d\d?)\s*[-–:]\s*(?P<light>\d\d?)\W*$)
    | \d{1,3}(?:[.):]+|(?=\s|[a-z]))
    | [\s,;/|.()"'–—-]
    """,  # noqa: RUF001
    re.VERBOSE,
)


def read(written: str) -> Json:
    """The record of a written game. Whether its moves are legal is left to `replay`."""
    text, at = written.lower(), 0
    state, actions, passed = State(), [], False
    while at < len(text):
        if not (word := _WORD.match(text, at)):
            raise BadRecord(
                f"Column {at + 1} has {written[at : at + 8]!r}, which is not a square, "
                "a move's number or a pass."
            )
        at = word.end()
        if word["square"]:
            action = {"seat": state.mover or 0, "square": word["square"]}
            actions.append(action)
            try:
                after = moves.apply(state, state.mover or 0, action).state
            except IllegalMove:
                break
            state, passed = after, after.mover == state.mover
        elif word["no_move"]:
            if not passed and state.mover is not None:
                raise BadRecord(f"Column {word.start() + 1} has a pass, but that player can move.")
            passed = False
        elif word["result"]:
            return {"actions": actions, "final": {"scores": _discs(state, word)}}
    if not actions:
        raise BadRecord("There is no move here. Write squares one after another, as in f5d6c3.")
    return {"actions": actions}


def _discs(state: State, result: re.Match[str]) -> list[int]:
    """Tournaments give the empty squares to the winner, and this site counts only discs."""
    claimed, (dark, light) = [int(result["dark"]), int(result["light"])], state.counts
    empty = len(LABELS) - dark - light
    to_dark = empty if dark > light else empty // 2 if dark == light else 0
    return [dark, light] if claimed == [dark + to_dark, light + empty - to_dark] else claimed
