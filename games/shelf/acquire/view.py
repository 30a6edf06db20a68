"""What one seat may see, worked out so that a browser needs no rules. See docs/games.md.

Views share their cached parts, so nobody may change one.
"""

from functools import cache, lru_cache

from games.contract import Json, Seat
from games.immutable import members

from . import fewer_waits, hiding, merging, moves, turns
from .board import Board
from .bonuses import after_buying, among_players
from .buying import SHARES_PER_TURN, barred_carts
from .chains import (
    CHAIN_BY_KEY,
    CHAINS,
    KEYS,
    NAMES,
    SAFE_SIZE,
    SHARES_PER_CHAIN,
    Chain,
    bonuses,
    leaders,
    price,
    three_bonuses,
    three_places,
)
from .house_rules import HouseRules
from .scoring import net_worths
from .state import Merger, State
from .tiles import LABELS, NEIGHBOURS, ROWS, Tile, connected

EMPTY, LOOSE = ".", "#"
LETTERS = "".join(name[0] for name in NAMES)
_ALONE = [{"tile": label, "effect": "alone"} for label in LABELS]
_house_rules = cache(HouseRules.as_options)


def view(state: State, seat: Seat | None) -> Json:
    if state.rules.hides_holdings and state.phase != "over":
        return hiding.conceal(recall(state, seat), state.rules, seat)
    return recall(state, seat)


def recall(state: State, seat: Seat | None) -> Json:
    """The view with open holdings. Every change to them was seen, so they can be remembered."""
    if seat is None:
        return {**_public(state), "hand": None, "forced": None, "would_pay": {}, "barred": {}}
    public, hand = _public(state), _hand(state, seat)
    must_move = seat == public["to_move"]
    is_buying = must_move and state.phase == "buy"
    return {
        **public,
        "hand": hand,
        "forced": fewer_waits.forced_move(state, seat) if must_move else None,
        "would_pay": _would_pay(state, hand, is_buying and public["may_end"]),
        "barred": barred_carts(state) if is_buying else {},
    }


def _would_pay(state: State, hand: list[Json], weighs_ending: bool) -> Json:
    """For previews, by chain: each seat's bonus, and then the same after each share in a cart."""
    if weighs_ending:
        counts = range(SHARES_PER_TURN + 1)
        return {
            KEYS[chain]: [list(after_buying(state, chain, count)) for count in counts]
            for chain in state.board.active_chains()
        }
    merged = (key for tile in hand if tile["effect"] == "merge" for key in tile["chains"])
    return {key: [list(among_players(state, CHAIN_BY_KEY[key]))] for key in merged}


@lru_cache(maxsize=4)  # each seat's view of a state is asked for in turn
def _public(state: State) -> Json:
    over = state.phase == "over"
    chain = _chain_of_three if state.rules.three_bonuses else _chain
    return {
        "board": list(_rows(state.board)),
        "last": LABELS[state.last_tile] if state.last_tile >= 0 else None,
        "tiles_left": state.tiles_left,
        "chains": [chain(c, state.board.size(c), state.holdings[c]) for c in CHAINS],
        "players": _players(state),
        "phase": state.phase,
        "turn": None if over else state.mover,
        "to_move": None if over else state.actor,
        "options": _options(state),
        "merger": _merger(state, state.merger) if state.merger else None,
        "may_end": not over and turns.may_end(state),
        "bank_competes": state.bank_competes,
        "house_rules": _house_rules(state.rules),
    }


@lru_cache(maxsize=2048)
def _rows(board: Board) -> tuple[str, ...]:
    squares = [EMPTY] * len(LABELS)
    for mark, tiles in zip(LOOSE + LETTERS, (board.loose, *board.chains), strict=True):
        for tile in members(tiles):
            squares[tile] = mark
    return tuple("".join(squares[row::ROWS]) for row in range(ROWS))


def _hand(state: State, seat: Seat) -> list[Json]:
    board = state.board
    if state.merger and state.merger.survivor is not None:  # no tile is placed before it is settled
        board = board.joined(state.last_tile, to=state.merger.survivor)
    return _tiles(board, state.hands[seat])


@lru_cache(maxsize=2048)  # half of all moves change neither
def _tiles(board: Board, hand: tuple[Tile, ...]) -> list[Json]:
    covered = board.covered()
    return [_tile(board, t) if NEIGHBOURS[t] & covered else _ALONE[t] for t in sorted(hand)]


def _tile(board: Board, tile: Tile) -> Json:
    effect = board.effect(tile)
    shown: Json = {"tile": LABELS[tile], "effect": effect}
    if effect == "blocked":
        return shown
    chains = sorted(board.touching(tile), key=board.size, reverse=True)
    if chains:
        shown["chains"] = [KEYS[chain] for chain in chains]
    if effect == "merge":
        shown["survivors"] = [KEYS[chain] for chain in board.largest(among=chains)]
    if effect != "dead":
        shown["size"] = connected(tile, board.loose).bit_count() + sum(map(board.size, chains))
    return shown


@lru_cache(maxsize=4096)
def _chain(chain: Chain, size: int, holdings: tuple[int, ...]) -> Json:
    share_price = price(chain, size)
    first, second = leaders(holdings)
    return {
        "key": KEYS[chain],
        "size": size,
        "price": share_price,
        "left": SHARES_PER_CHAIN - sum(holdings),
        "bonuses": list(bonuses(share_price)),
        "safe": size >= SAFE_SIZE,
        "first": list(first),
        "second": list(second),
    }


def _chain_of_three(chain: Chain, size: int, holdings: tuple[int, ...]) -> Json:
    places = zip(("first", "second", "third"), three_places(holdings), strict=True)
    return {
        **_chain(chain, size, holdings),
        "bonuses": list(three_bonuses(price(chain, size))),
        **{place: list(seats) for place, seats in places},
    }


def _players(state: State) -> list[Json]:
    shares = zip(*state.holdings, strict=True)
    return [
        {"cash": purse.cash, "shares": list(held), "tiles": len(hand), "worth": worth}
        for purse, held, hand, worth in zip(
            state.purses, shares, state.hands, net_worths(state), strict=True
        )
    ]


def _options(state: State) -> Json:
    match state.phase:
        case "found":
            size = connected(state.last_tile, state.board.loose).bit_count()
            free = moves.choices(state)
            prices = [price(chain, size) for chain in free]
            return {"chains": [KEYS[chain] for chain in free], "size": size, "prices": prices}
        case "survivor" | "next_defunct":
            return {"chains": [KEYS[chain] for chain in moves.choices(state)]}
        case "dispose":
            chain, survivor = merging.at_stake(state)
            held, tradable = merging.disposal_limits(state)
            merged = state.board.joined(state.last_tile, to=survivor)
            return {
                "chain": KEYS[chain],
                "price": state.board.price(chain),
                "held": held,
                "max_trade": tradable,
                "survivor_price": merged.price(survivor),
            }
        case "buy":
            return {"limit": SHARES_PER_TURN, "placed": not state.idle_turns}
        case _:
            return {}


def _merger(state: State, merger: Merger) -> Json:
    board = state.board
    return {
        "chains": [KEYS[chain] for chain in board.touching(state.last_tile)],
        "survivor": None if merger.survivor is None else KEYS[merger.survivor],
        "defuncts": [
            {
                "chain": KEYS[defunct.chain],
                "price": board.price(defunct.chain),
                "paid": list(defunct.paid),
                "to_dispose": list(defunct.to_dispose),
                **({"bank_shares": defunct.bank_shares} if defunct.bank_shares else {}),
            }
            for defunct in merger.defuncts
        ],
        "unsettled": [KEYS[chain] for chain in merger.unsettled],
    }
