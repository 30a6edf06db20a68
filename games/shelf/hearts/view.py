"""What one seat may see. See docs/games.md."""

from random import Random

from games.cards.deck import LABELS, labels
from games.cards.tricks import Trick
from games.contract import Json, Seat
from games.shuffle import redealt

from . import moves, passing, tricks
from .cards import ALL_POINTS
from .state import PLAYERS, SEATS, State


def view(state: State, seat: Seat | None) -> Json:
    over, to_move = state.phase == "over", moves.to_move(state)
    totals, taken = state.totals, state.with_jack(state.taken)
    return {
        "phase": state.phase,
        "to_move": list(to_move),
        "round": len(state.rounds) + (not over),
        "direction": "none" if over else passing.direction(state)[0],
        "limit": state.rules.limit,
        "jack_counts": state.rules.jack_of_diamonds,
        "jack": state.jack,
        "players": [
            {"cards": len(state.hands[s]), "taken": taken[s], "total": totals[s]} for s in SEATS
        ],
        "rounds": [list(scored) for scored in state.rounds],
        "moons": [_shooter(scored) for scored in state.rounds],
        "trick": state.trick.shown() if state.phase == "play" else None,
        "last_trick": _taken(state, state.last_trick) if state.last_trick else None,
        "tricks": [trick.shown() for trick in state.tricks],
        "hearts_broken": state.hearts_broken,
        "hand": None if seat is None else _hand(state, seat, seat in to_move),
        "forced": moves.forced_move(state, seat) if seat is not None and seat in to_move else None,
    }


def _hand(state: State, seat: Seat, to_move: bool) -> Json:
    passes = 0 if state.phase == "over" else passing.direction(state)[1]
    return {
        "cards": labels(state.hands[seat]),
        "playable": labels(tricks.playable(state)) if to_move and state.phase == "play" else [],
        "passes_to": (seat + passes) % PLAYERS if passes else None,
        "passed": labels(state.passed[seat]) if passes else [],
        "received": labels(passing.received(state, seat)) if passes else [],
    }


def _shooter(scored: tuple[int, ...]) -> Seat | None:
    """Only a moon puts more points into a round than its cards hold."""
    return scored.index(min(scored)) if sum(scored) > ALL_POINTS else None


def _taken(state: State, trick: Trick) -> Json:
    return {**trick.shown(), "winner": trick.winner, "points": state.worth(trick)}


def disguise(state: State, seat: Seat | None, rng: Random) -> State:
    """Another position that the seat must be unable to tell from this one."""
    others = [other for other in SEATS if other != seat]
    hands, passed = list(state.hands), list(state.passed)
    if state.phase == "pass":
        dealt = redealt([pile[s] for s in others for pile in (hands, passed)], rng)
        for index, other in enumerate(others):
            hands[other], passed[other] = dealt[2 * index : 2 * index + 2]
    else:
        giver = None if seat is None else (seat - passing.direction(state)[1]) % PLAYERS
        for other, hand in zip(others, redealt([hands[s] for s in others], rng), strict=True):
            hands[other] = hand
            if other != giver:
                passed[other] = tuple(rng.sample(range(len(LABELS)), len(passed[other])))
    decks = tuple(redealt([deck], rng)[0] for deck in state.decks)
    return state._replace(decks=decks, hands=tuple(hands), passed=tuple(passed))
