"""How a game begins, how a turn passes on, and how the game ends."""

from collections.abc import Sequence

from games.contract import IllegalMove
from games.immutable import put
from games.messages import Message, say

from . import log
from .board import Board
from .chains import CHAINS, ENDING_SIZE
from .house_rules import USUAL_RULES, HouseRules
from .log import Log
from .state import HAND_SIZE, Purse, State
from .tiles import Tile

# For the progress, fitted to recorded games. `bench/rules.py` measures the fit.
TURNS_PER_MISSING_TILE = 1.1  # of the largest chain, on its way to the ending size
TURNS_SAVED_PER_OTHER_TILE = 0.3  # the other chains may be absorbed whole
TURNS_UNTIL_ANNOUNCED = 3
FULL_BOARD = 100  # the other squares are dead by then
TURNS_PER_EMPTY_SQUARE = 0.7


def deal(players: int, bag: Sequence[Tile], rules: HouseRules = USUAL_RULES) -> State:
    drawn = players + players * HAND_SIZE
    return State(
        bag=tuple(bag),
        drawn=drawn,
        board=Board(loose=sum(1 << tile for tile in bag[:players])),
        hands=tuple(tuple(bag[at : at + HAND_SIZE]) for at in range(players, drawn, HAND_SIZE)),
        purses=(Purse(),) * players,
        holdings=((0,) * players,) * len(CHAINS),
        rules=rules,
    )


def may_end(state: State) -> bool:
    return state.could_end or state.board.allows_the_end()


def finish_turn(state: State, announce: bool, lines: Log) -> State:
    if announce:
        if not may_end(state):
            raise IllegalMove(
                say(
                    "The game can be ended only when a chain has %(size)s tiles or more, "
                    "or when there are chains and all of them are safe.",
                    size=ENDING_SIZE,
                )
            )
        return _end(state, log.announced(state.mover), lines)
    if state.idle_turns == state.players:
        return _end(state, say("Nobody can place a tile, so the game ends."), lines)
    state = _refill(state, lines)
    if not any(state.hands):
        return _end(state, say("No tiles are left, so the game ends."), lines)
    return _next_turn(state, lines)


def _refill(state: State, lines: Log) -> State:
    """Draw up to a full hand, throwing away every tile that can never be played."""
    held, drawn, dead = state.hands[state.mover], state.drawn, state.board.dead_squares()
    hand = [tile for tile in held if not dead >> tile & 1]
    while len(hand) < HAND_SIZE and drawn < len(state.bag):
        if not dead >> state.bag[drawn] & 1:
            hand.append(state.bag[drawn])
        drawn += 1
    if discarded := len(held) + drawn - state.drawn - len(hand):
        lines.append(log.discarded(state.mover, discarded))
    return state._replace(hands=put(state.hands, state.mover, tuple(hand)), drawn=drawn)


def _next_turn(state: State, lines: Log) -> State:
    mover = (state.mover + 1) % state.players
    can_place = any(map(state.board.can_take, state.hands[mover]))
    if not can_place:
        lines.append(log.stuck(mover))
    return state._replace(
        mover=mover,
        phase="place" if can_place else "buy",
        could_end=state.board.allows_the_end(),
        idle_turns=0 if can_place else state.idle_turns + 1,
        progress=max(state.progress, _progress(state)),
        turns=state.turns + 1,
    )


def _end(state: State, why: Message, lines: Log) -> State:
    state = state._replace(phase="over", progress=100)
    lines.append(why)
    lines.extend(log.final_scoring(state))
    return state


def _progress(state: State) -> int:
    """Judged from what everyone can see."""
    sizes = [tiles.bit_count() for tiles in state.board.chains]
    largest, covered = max(sizes), state.board.covered().bit_count()
    until_large = TURNS_PER_MISSING_TILE * (ENDING_SIZE - largest)
    until_large -= TURNS_SAVED_PER_OTHER_TILE * (sum(sizes) - largest)
    until_full = TURNS_PER_EMPTY_SQUARE * max(1, FULL_BOARD - covered)
    to_come = min(max(0, until_large) + TURNS_UNTIL_ANNOUNCED, until_full)
    played = covered - state.players
    return int(100 * played / (played + to_come))
