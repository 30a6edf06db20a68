"""What a seat sees: the round's letter and categories, and the answers once all are written."""

from functools import lru_cache

from games.contract import Json, Seat, typed

from . import scoring
from .language import language
from .rules import LONGEST_ANSWER, Round, State


def view_of(state: State, seat: Seat | None) -> Json:
    answers = None if seat is None else state.now.answers[seat]
    strikes = None if seat is None else state.now.strikes[seat]
    return {
        **_public(state),
        "answers": None if seat is None or not answers else [typed(seat, a) for a in answers],
        "strike": None if strikes is None else [[*pair] for pair in strikes],
    }


@lru_cache(maxsize=4)  # each seat's view of a state is asked for in turn
def _public(state: State) -> Json:
    now = state.now
    shown = now if now.is_written else state.rounds[state.finished - 1] if state.finished else None
    return {
        "phase": "over" if state.is_over else "judge" if now.is_written else "answer",
        "round": state.finished - state.is_over,
        "rounds": len(state.rounds),
        "letter": now.letter,
        "categories": [*now.categories],
        "language": state.language,
        "articles": [*language(state.language).articles],
        "longest": LONGEST_ANSWER,
        "strikes_needed": scoring.strikes_needed(state.players),
        "worth": {verdict.value: points for verdict, points in scoring.POINTS.items()},
        "sheet": shown and _sheet(shown, state.language),
        "points": [[*each] for each in scoring.by_round(state)],
        "totals": scoring.totals(state),
    }


@lru_cache(maxsize=64)  # it stays the same while the next round is written
def _sheet(played: Round, code: str) -> Json:
    """Blank answers are left out."""
    columns = [
        [
            {
                **typed(seat, answers[category]),
                "verdict": mark.verdict.value,
                "strikes": mark.strikes,
                "same_as": mark.same_as,
            }
            for seat, (answers, mark) in enumerate(zip(played.answers, column, strict=True))
            if answers and mark.verdict != scoring.Verdict.BLANK
        ]
        for category, column in enumerate(scoring.marks(played, code))
    ]
    return {"letter": played.letter, "categories": [*played.categories], "answers": columns}
