"""A second copy of the rules, made for speed. It changes a position in place and checks nothing.

A move is made in steps: a purchase is one step for each share, and a disposal one for each pair
traded and each share sold. Sets of squares are two integers, one for each half of the board.
"""

import numpy as np

from games.search.compiling import Record, count_bits, inner, lowest_bit

from .. import chains
from ..buying import SHARES_PER_TURN
from ..chains import ENDING_SIZE, SAFE_SIZE
from ..state import HAND_SIZE
from ..tiles import LABELS, ROWS

SQUARES = len(LABELS)
HALF = SQUARES // 2
CHAINS = len(chains.CHAINS)
LOOSE = CHAINS  # the row of `tiles` that holds the tiles of no chain
ALL_CHAINS = (1 << CHAINS) - 1
MOST_SEATS = 6
MOST_PAYOUTS = HALF  # each founding takes two tiles, and leads to one payout
USUAL_BANK_HOLDING = 6

PLACE, FOUND, SURVIVOR, NEXT_DEFUNCT, TRADE, SELL, BUY, OVER = range(8)
# Steps that name no tile or chain.
ONE_MORE, ENOUGH, ANNOUNCE = 0, -1, -2

PRICES = np.array([[chains.price(c, size) for size in range(SQUARES + 1)] for c in range(CHAINS)])
# By the share price in hundreds, when three bonuses are paid.
MIDDLE_BONUSES = np.array([0, 0, *(chains.three_bonuses(100 * n)[1] for n in range(2, 13))])

WHOLE_HALF = (1 << HALF) - 1
_COLUMN = (1 << ROWS) - 1
_TOP_ROW = sum(1 << square for square in range(0, HALF, ROWS))
_BELOW_TOP, _ABOVE_BOTTOM = WHOLE_HALF & ~_TOP_ROW, WHOLE_HALF & ~(_TOP_ROW << ROWS - 1)

_NUMBERS = (
    *("players", "three_bonuses", "bank_competes", "phase", "mover", "actor", "turns", "drawn"),
    *("last_tile", "could_end", "idle_turns", "bought", "survivor", "defunct", "payouts"),
    *("active", "safe", "merging", "unsettled"),  # sets of chains, as bits
)
POSITION = np.dtype(
    [
        *((name, "i8") for name in _NUMBERS),
        ("tiles", "i8", (CHAINS + 1, 2)),
        ("beside", "i8", (CHAINS + 1, 2)),
        ("sizes", "i8", CHAINS),
        ("stock", "i8", CHAINS),
        ("held", "i8", (CHAINS, MOST_SEATS)),
        ("cash", "i8", MOST_SEATS),
        ("worth", "i8", MOST_SEATS),  # as of the last call of `appraise`
        ("hands", "i8", (MOST_SEATS, HAND_SIZE)),
        ("hand_sizes", "i8", MOST_SEATS),
        ("bag", "i8", SQUARES),
        ("bank_holds", "i8", MOST_PAYOUTS),  # at each payout to come, when the bank competes
        # The policy's notes on each chain, for the seat that is deciding.
        *((name, "i8", CHAINS) for name in ("top_rival", "next_rival", "rival_cash")),
    ],
    align=True,
)


@inner
def around(left: int, right: int) -> tuple[int, int]:
    return (
        _around_in_half(left) | (right & _COLUMN) << HALF - ROWS,
        _around_in_half(right) | left >> HALF - ROWS,
    )


@inner
def _around_in_half(tiles: int) -> int:
    across = tiles >> ROWS | (tiles & WHOLE_HALF >> ROWS) << ROWS
    return (tiles & _BELOW_TOP) >> 1 | (tiles & _ABOVE_BOTTOM) << 1 | across


@inner
def square(tile: int) -> tuple[int, int]:
    return (1 << tile, 0) if tile < HALF else (0, 1 << tile - HALF)


@inner
def touching(game: Record, tile: int) -> int:
    """The chains beside a square, as bits. The bit LOOSE stands for loose tiles."""
    half = 0 if tile < HALF else 1
    found = 0
    for chain in range(CHAINS + 1):
        found |= (game.beside[chain, half] >> tile - HALF * half & 1) << chain
    return found


@inner
def is_playable(game: Record, touched: int) -> bool:
    blocked = touched == 1 << LOOSE and game.active == ALL_CHAINS
    return not blocked and count_bits(touched & game.safe) < 2


@inner
def price(game: Record, chain: int) -> int:
    dollars: int = PRICES[chain, game.sizes[chain]]
    return dollars


@inner
def largest(game: Record, among: int) -> int:
    most, found = 0, 0
    for chain in range(CHAINS):
        if among >> chain & 1 and game.sizes[chain] >= most:
            found = (found if game.sizes[chain] == most else 0) | 1 << chain
            most = game.sizes[chain]
    return found


@inner
def allows_the_end(game: Record) -> bool:
    for chain in range(CHAINS):
        if game.sizes[chain] >= ENDING_SIZE:
            return True
    return bool(game.active != 0 and game.active == game.safe)


@inner
def step(game: Record, choice: int) -> None:
    if game.phase == PLACE:
        _place(game, choice)
    elif game.phase == BUY:
        _buy(game, choice)
    elif game.phase == FOUND:
        _found(game, choice)
    elif game.phase == SURVIVOR:
        game.survivor = choice
        game.unsettled &= ~(1 << choice)
        game.phase = NEXT_DEFUNCT
    elif game.phase == NEXT_DEFUNCT:
        game.defunct = choice
        game.unsettled &= ~(1 << choice)
        _pay_bonuses(game, choice, game.cash, game.bank_holds[game.payouts])
        game.payouts += 1
        _call_on_holder(game, 0)
    else:
        _dispose(game, choice)


@inner
def completes_move(game: Record, choice: int) -> bool:
    """Whether this step is the last of what the first rules call one move."""
    return bool(game.phase < TRADE or (game.phase != TRADE and choice < 0))


@inner
def chains_to_choose(game: Record) -> int:
    if game.phase == FOUND:
        free: int = ALL_CHAINS & ~game.active
        return free
    if game.phase == SURVIVOR or game.phase == NEXT_DEFUNCT:
        return largest(game, game.unsettled)
    return 0


@inner
def can_buy(game: Record, chain: int) -> bool:
    return bool(
        game.bought < SHARES_PER_TURN
        and game.sizes[chain] > 0
        and game.stock[chain] > 0
        and price(game, chain) <= game.cash[game.actor]
    )


@inner
def appraise(game: Record) -> None:
    """Works out what each seat would finish with, if the game ended between two turns.

    Until it does end, nobody knows what a competing bank will hold.
    """
    for seat in range(game.players):
        game.worth[seat] = game.cash[seat]
    payout = game.payouts
    for chain in range(CHAINS):
        if game.sizes[chain]:
            bank = game.bank_holds[payout] if game.phase == OVER else USUAL_BANK_HOLDING
            _pay_bonuses(game, chain, game.worth, bank)
            payout += 1
            for seat in range(game.players):
                game.worth[seat] += game.held[chain, seat] * price(game, chain)


@inner
def set_tiles(game: Record, chain: int, left: int, right: int) -> None:
    game.tiles[chain, 0], game.tiles[chain, 1] = left, right
    game.beside[chain, 0], game.beside[chain, 1] = around(left, right)
    if chain != LOOSE:
        size, bit = count_bits(left) + count_bits(right), 1 << chain
        game.sizes[chain] = size
        game.active = game.active | bit if size else game.active & ~bit
        game.safe = game.safe | bit if size >= SAFE_SIZE else game.safe & ~bit


@inner
def _place(game: Record, tile: int) -> None:
    hand, kept = game.hands[game.mover], 0
    for index in range(game.hand_sizes[game.mover]):
        if hand[index] != tile:
            hand[kept] = hand[index]
            kept += 1
    game.hand_sizes[game.mover] = kept
    touched = touching(game, tile)
    game.last_tile = tile
    game.merging = game.unsettled = touched & ALL_CHAINS
    if not touched:
        left, right = square(tile)
        set_tiles(game, LOOSE, game.tiles[LOOSE, 0] | left, game.tiles[LOOSE, 1] | right)
        game.phase = BUY
    elif not game.merging:
        game.phase = FOUND
    elif count_bits(game.merging) == 1:
        _join(game, lowest_bit(game.merging))
    else:
        game.phase = SURVIVOR


@inner
def _found(game: Record, chain: int) -> None:
    _take_shares(game, chain, min(1, game.stock[chain]))
    _join(game, chain)


@inner
def _join(game: Record, to: int) -> None:
    """One chain takes the last tile, the loose tiles it reaches and every chain it touches."""
    left, right = square(game.last_tile)
    loose_left, loose_right = game.tiles[LOOSE, 0], game.tiles[LOOSE, 1]
    while True:
        loose_left, loose_right = loose_left & ~left, loose_right & ~right
        near_left, near_right = around(left, right)
        if not (near_left & loose_left or near_right & loose_right):
            break
        left, right = left | near_left & loose_left, right | near_right & loose_right
    set_tiles(game, LOOSE, loose_left, loose_right)
    for chain in range(CHAINS):
        if game.merging >> chain & 1:
            left, right = left | game.tiles[chain, 0], right | game.tiles[chain, 1]
            set_tiles(game, chain, 0, 0)
    set_tiles(game, to, left, right)
    game.phase, game.actor = BUY, game.mover


@inner
def _take_shares(game: Record, chain: int, count: int) -> None:
    game.held[chain, game.actor] += count
    game.stock[chain] -= count


@inner
def _pay_bonuses(game: Record, chain: int, purses: Record, bank_holds: int) -> None:
    """Tied holders pool the bonuses of the places that they fill."""
    held, share_price = game.held[chain], price(game, chain)
    bank = bank_holds if game.bank_competes else 0
    second = MIDDLE_BONUSES[share_price // 100] if game.three_bonuses else 5 * share_price
    third = 5 * share_price if game.three_bonuses else 0
    for seat in range(game.players):
        if not held[seat]:
            continue
        ahead, level, holders = int(bank > held[seat]), int(bank == held[seat]), int(bank > 0)
        for other in range(game.players):
            ahead += held[other] > held[seat]
            level += held[other] == held[seat]
            holders += held[other] > 0
        pool = 15 * share_price if holders == 1 else 0
        if holders > 1:
            pool += 10 * share_price if ahead == 0 else 0
            pool += second if ahead <= 1 < ahead + level else 0
            pool += third if ahead <= 2 < ahead + level else 0
        purses[seat] += (pool + 100 * level - 1) // (100 * level) * 100


@inner
def _call_on_holder(game: Record, first: int) -> None:
    """Passes the merger to the next holder, counting seats from the mover, or ends it."""
    for offset in range(first, game.players):
        seat = (game.mover + offset) % game.players
        if game.held[game.defunct, seat]:
            game.phase, game.actor = TRADE, seat
            return
    game.phase, game.actor = NEXT_DEFUNCT, game.mover
    if not game.unsettled:
        _join(game, game.survivor)


@inner
def _dispose(game: Record, choice: int) -> None:
    if choice == ONE_MORE and game.phase == TRADE:
        _take_shares(game, game.defunct, -2)
        _take_shares(game, game.survivor, 1)
    elif choice == ONE_MORE:
        _take_shares(game, game.defunct, -1)
        game.cash[game.actor] += price(game, game.defunct)
    elif game.phase == TRADE:
        game.phase = SELL
    else:
        _call_on_holder(game, (game.actor - game.mover + game.players) % game.players + 1)


@inner
def _buy(game: Record, choice: int) -> None:
    if choice >= 0:
        _take_shares(game, choice, 1)
        game.cash[game.actor] -= price(game, choice)
        game.bought += 1
    elif choice == ANNOUNCE or game.idle_turns == game.players or not _refill(game):
        game.phase = OVER
    else:
        _next_turn(game)


@inner
def _refill(game: Record) -> bool:
    """Draws up to a full hand without dead tiles. Tells whether anybody still holds a tile."""
    hand, kept = game.hands[game.mover], 0
    for index in range(game.hand_sizes[game.mover]):
        if not _is_dead(game, hand[index]):
            hand[kept] = hand[index]
            kept += 1
    while kept < HAND_SIZE and game.drawn < SQUARES:
        if not _is_dead(game, game.bag[game.drawn]):
            hand[kept] = game.bag[game.drawn]
            kept += 1
        game.drawn += 1
    game.hand_sizes[game.mover] = kept
    for seat in range(game.players):
        kept += game.hand_sizes[seat]
    return kept > 0


@inner
def _is_dead(game: Record, tile: int) -> bool:
    return count_bits(game.safe) > 1 and count_bits(touching(game, tile) & game.safe) > 1


@inner
def _next_turn(game: Record) -> None:
    game.mover = game.actor = (game.mover + 1) % game.players
    game.could_end = allows_the_end(game)
    game.turns += 1
    game.bought = 0
    for index in range(game.hand_sizes[game.mover]):
        if is_playable(game, touching(game, game.hands[game.mover, index])):
            game.phase, game.idle_turns = PLACE, 0
            return
    game.phase = BUY
    game.idle_turns += 1
