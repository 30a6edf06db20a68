"""What a seat sees: its own dice, the bids and their odds, and all dice of the last round."""

from games.contract import Json, Seat
from games.dice import FACES

from .rules import Round, State


def view_of(state: State, seat: Seat | None) -> Json:
    now, pool = state.round, state.round.pool
    own = () if seat is None or state.is_over else now.hands[seat]
    return {
        "round": len(state.shown),
        "to_move": None if state.is_over else now.mover,
        "wild_ones": now.wild_ones,
        "dice_left": [len(hand) for hand in now.hands],
        "hand": sorted(own),
        "bids": _bids(now),
        "least": [None if state.is_over else pool.least(face, now.bid) for face in FACES],
        "counting": [[die for die in FACES if pool.counts_as(die, face)] for face in FACES],
        "odds": [pool.percents(face, own) for face in FACES],
        "reveal": _reveal(state.shown[-1]) if state.shown else None,
    }


def _bids(played: Round) -> list[Json]:
    return [{"seat": seat, "count": bid.quantity, "face": bid.face} for seat, bid in played.bids]


def _reveal(played: Round) -> Json:
    return {
        "hands": [sorted(hand) for hand in played.hands],
        "bid": _bids(played)[-1],
        "challenger": played.mover,
        "found": played.found,
        "loser": played.loser,
    }
