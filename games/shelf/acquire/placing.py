"""The first part of a turn: placing a tile, and founding a chain with it."""

from games.contract import IllegalMove
from games.immutable import put
from games.messages import say

from . import log, merging
from .chains import NAMES, Chain
from .log import Log
from .state import State
from .tiles import LABELS, Tile


def place(state: State, tile: Tile, lines: Log) -> State:
    _check_playable(state, tile)
    seat, effect = state.mover, state.board.effect(tile)
    board = state.board.with_loose(tile)
    hand = tuple(held for held in state.hands[seat] if held != tile)
    state = state._replace(board=board, hands=put(state.hands, seat, hand), last_tile=tile)
    if effect == "extend":
        [chain] = board.touching(tile)
        board = board.joined(tile, to=chain)
        lines.append(log.extended(seat, tile, chain, board.size(chain)))
        return state._replace(board=board, phase="buy")
    if effect == "merge":
        return merging.begin(state, lines)
    lines.append(log.placed(seat, tile))
    if effect == "alone":
        return state._replace(phase="buy")
    match board.free_chains():
        case [only]:
            return found(state, only, lines)
        case _:
            return state._replace(phase="found")


def found(state: State, chain: Chain, lines: Log) -> State:
    if state.board.size(chain):
        raise IllegalMove(say("%(chain)s is already on the board.", chain=NAMES[chain]))
    free_shares = min(1, state.in_bank(chain))
    founded = log.founded(state.mover, chain, free_shares)
    lines += log.about_holdings(state, [founded], log.founding_outline(state.mover, chain))
    state = state.with_shares(state.mover, chain, free_shares)
    return state._replace(board=state.board.joined(state.last_tile, to=chain), phase="buy")


def _check_playable(state: State, tile: Tile) -> None:
    label = LABELS[tile]
    if tile not in state.hands[state.mover]:
        if state.board.covered() >> tile & 1:
            raise IllegalMove(say("%(tile)s is already on the board.", tile=label))
        raise IllegalMove(say("%(tile)s is not in your hand.", tile=label))
    match state.board.effect(tile):
        case "dead":
            raise IllegalMove(
                say("%(tile)s can never be played: it would merge two safe chains.", tile=label)
            )
        case "blocked":
            raise IllegalMove(
                say("%(tile)s cannot be played now: it would found an eighth chain.", tile=label)
            )
