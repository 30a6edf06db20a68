"""Whose move it is, which moves there are, how their fields are read, and which rule answers."""

from games.base import require_turn
from games.contract import Completes, IllegalMove, Move, Seat, Step
from games.messages import say

from . import buying, merging, placing, turns
from .chains import CHAIN_BY_KEY, KEYS, Chain
from .log import Log
from .state import State
from .tiles import LABELS, TILE_BY_LABEL, Tile

_DUE = {
    "place": say("You must place a tile now."),
    "found": say("You must choose which chain to found now."),
    "survivor": say("You must choose which chain survives now."),
    "next_defunct": say("You must choose which chain to settle next."),
    "dispose": say("You must keep, sell or trade your shares now."),
    "buy": say("You must buy shares now, or finish your turn without any."),
}


def to_move(state: State) -> tuple[Seat, ...]:
    return () if state.phase == "over" else (state.actor,)


def choices(state: State) -> list[Chain]:
    """The chains to choose from, in the phases that ask for one."""
    if state.phase == "found":
        return state.board.free_chains()
    return merging.candidates(state) if state.phase in ("survivor", "next_defunct") else []


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if seat not in to_move(state):
        return []
    match state.phase:
        case "place":
            playable = filter(state.board.can_take, sorted(state.hands[seat]))
            return [{"type": "place", "tile": LABELS[tile]} for tile in playable]
        case "dispose":
            held, tradable = merging.disposal_limits(state)
            return [
                {"type": "dispose", "trade": trade, "sell": sell}
                for trade in range(0, tradable + 1, 2)
                for sell in range(held - trade + 1)
            ]
        case "buy":
            return [
                {"type": "buy", "shares": [KEYS[chain] for chain in cart], "end": end}
                for end in ((False, True) if turns.may_end(state) else (False,))
                for cart in buying.carts(state)
            ]
        case phase:
            return [{"type": phase, "chain": KEYS[chain]} for chain in choices(state)]


def apply(state: State, seat: Seat, move: Move) -> Step[State]:
    require_turn(to_move(state), seat)
    if (kind := move.get("type")) != state.phase:
        if not isinstance(kind, str) or kind not in _DUE:
            raise IllegalMove(say("There is no such type of move. %(due)s", due=_DUE[state.phase]))
        raise IllegalMove(_DUE[state.phase])
    lines: Log = []
    after = _play(state, move, lines)
    if state.phase == "buy":
        return Step(after, lines, Completes.TURN)
    return Step(after, lines, Completes.NOTHING if seat == state.mover else Completes.ASIDE)


def _play(state: State, move: Move, lines: Log) -> State:
    match state.phase:
        case "place":
            return placing.place(state, read_tile(move.get("tile")), lines)
        case "found":
            return placing.found(state, read_chain(move.get("chain")), lines)
        case "survivor":
            return merging.choose_survivor(state, read_chain(move.get("chain")), lines)
        case "next_defunct":
            return merging.settle(state, read_chain(move.get("chain")), lines)
        case "dispose":
            trade, sell = (read_amount(move.get(name)) for name in ("trade", "sell"))
            return merging.dispose(state, trade, sell, lines)
        case _:
            state = buying.buy(state, read_shares(move.get("shares")), lines)
            return turns.finish_turn(state, read_end(move), lines)


def neutral_move(state: State, seat: Seat) -> Move:
    """Disturb the board as little as possible, and neither buy, trade nor end the game."""
    if state.phase == "place":
        quietest_first = ("alone", "extend", "found", "merge")
        tile = min(
            filter(state.board.can_take, state.hands[seat]),
            key=lambda tile: quietest_first.index(state.board.effect(tile)),
        )
        return {"type": "place", "tile": LABELS[tile]}
    if state.phase == "dispose":  # selling hands the shares back to those who still play
        return {"type": "dispose", "trade": 0, "sell": merging.disposal_limits(state)[0]}
    if state.phase == "buy":
        return {"type": "buy", "shares": [], "end": False}
    options = choices(state)  # the tile decides, so that no chain is always preferred
    return {"type": state.phase, "chain": KEYS[options[state.last_tile % len(options)]]}


# A move's fields may hold anything that JSON can.


def read_tile(label: object) -> Tile:
    if isinstance(label, str) and (tile := TILE_BY_LABEL.get(label.strip().upper())) is not None:
        return tile
    raise IllegalMove(say("There is no such tile. Tiles run from 1A to 12I."))


def read_chain(key: object) -> Chain:
    if isinstance(key, str) and (chain := CHAIN_BY_KEY.get(key.strip().lower())) is not None:
        return chain
    raise IllegalMove(say("There is no such chain. The chains are %(chains)s.", chains=KEYS))


def read_amount(amount: object) -> int:
    if type(amount) is int and amount >= 0:
        return amount
    raise IllegalMove(say("The shares to trade and to sell must be whole numbers, 0 or more."))


def read_shares(keys: object) -> list[Chain]:
    if isinstance(keys, list):
        return sorted(map(read_chain, keys))
    raise IllegalMove(say("List the shares to buy, with one chain name for each share."))


def read_end(move: Move) -> bool:
    if isinstance(end := move.get("end", False), bool):
        return end
    raise IllegalMove(say("Whether to end the game must be true or false."))


def tidy(move: Move) -> Move:
    match move["type"]:
        case "place":
            return {"type": "place", "tile": LABELS[read_tile(move["tile"])]}
        case "dispose":
            return {"type": "dispose", "trade": move["trade"], "sell": move["sell"]}
        case "buy":
            shares = [KEYS[chain] for chain in read_shares(move["shares"])]
            return {"type": "buy", "shares": shares, "end": read_end(move)}
        case choice:
            return {"type": choice, "chain": KEYS[read_chain(move["chain"])]}
