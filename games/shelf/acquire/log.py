"""What happened, in sentences that everyone at the table may read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from games.contract import Seat
from games.messages import Message, Money, Player, say, say_count, with_details

from .bonuses import Payment, payment
from .chains import NAMES, SAFE_SIZE, Chain
from .scoring import liquidation
from .state import State
from .tiles import LABELS, Tile

Log: TypeAlias = list[Message]


def about_holdings(state: State, details: Iterable[Message], outline: Message) -> list[Message]:
    """Lines that tell of cash or shares. If those are hidden, only the outline outlasts a round."""
    lines = list(details)
    if lines and state.rules.hides_holdings:
        return [with_details(outline, lines, until=state.turns + state.players)]
    return lines


def placed(seat: Seat, tile: Tile) -> Message:
    return say("%(player)s places %(tile)s.", player=Player(seat), tile=LABELS[tile])


def extended(seat: Seat, tile: Tile, chain: Chain, size: int) -> Message:
    return say(
        "%(player)s places %(tile)s, and %(chain)s grows to %(size)s tiles.",
        player=Player(seat),
        tile=LABELS[tile],
        chain=NAMES[chain],
        size=size,
    )


def founded(seat: Seat, chain: Chain, free_shares: int) -> Message:
    player, name = Player(seat), NAMES[chain]
    if free_shares:
        return say("%(player)s founds %(chain)s and gets a free share.", player=player, chain=name)
    return say(
        "%(player)s founds %(chain)s, but the bank has no share to give.", player=player, chain=name
    )


def merged(seat: Seat, tile: Tile, chains: Sequence[Chain]) -> Message:
    return say(
        "%(player)s places %(tile)s, merging %(chains)s.",
        player=Player(seat),
        tile=LABELS[tile],
        chains=[NAMES[chain] for chain in chains],
    )


def survived(chain: Chain) -> Message:
    return say("%(chain)s survives the merger.", chain=NAMES[chain])


def grown(chain: Chain, size: int) -> Message:
    if size >= SAFE_SIZE:
        return say("%(chain)s now has %(size)s tiles and is safe.", chain=NAMES[chain], size=size)
    return say("%(chain)s now has %(size)s tiles.", chain=NAMES[chain], size=size)


def bonuses_paid(chain: Chain, paid: Sequence[int]) -> Iterator[Message]:
    for seat in sorted(range(len(paid)), key=lambda seat: -paid[seat]):
        if paid[seat]:
            yield say(
                "%(player)s is paid a bonus of %(bonus)s for %(chain)s.",
                player=Player(seat),
                bonus=Money(paid[seat]),
                chain=NAMES[chain],
            )


def chain_paid(chain: Chain, payment: Payment) -> Iterator[Message]:
    if payment.bank_shares:
        held = shares_of(chain, payment.bank_shares)
        yield say("The bank counts as holding %(shares)s.", shares=held)
    yield from bonuses_paid(chain, payment.paid)
    if payment.bank_bonus:
        yield say("The bank keeps a bonus of %(bonus)s.", bonus=Money(payment.bank_bonus))


def disposed(
    seat: Seat, chain: Chain, survivor: Chain, trade: int, sell: int, keep: int, proceeds: int
) -> Iterator[Message]:
    player = Player(seat)
    if trade:
        given, got = shares_of(chain, trade), shares_of(survivor, trade // 2)
        yield say("%(player)s trades %(given)s for %(got)s.", player=player, given=given, got=got)
    if sell:
        yield say(
            "%(player)s sells %(shares)s for %(money)s.",
            player=player,
            shares=shares_of(chain, sell),
            money=Money(proceeds),
        )
    if keep:
        yield say("%(player)s keeps %(shares)s.", player=player, shares=shares_of(chain, keep))


def bought(seat: Seat, cart: Mapping[Chain, int], cost: int) -> Message:
    return say(
        "%(player)s buys %(shares)s for %(money)s.",
        player=Player(seat),
        shares=[shares_of(chain, count) for chain, count in cart.items()],
        money=Money(cost),
    )


def discarded(seat: Seat, tiles: int) -> Message:
    return say_count(
        "%(player)s discards %(count)s tile that can never be played.",
        "%(player)s discards %(count)s tiles that can never be played.",
        tiles,
        player=Player(seat),
    )


def stuck(seat: Seat) -> Message:
    return say("%(player)s has no tile that can be played.", player=Player(seat))


def announced(seat: Seat) -> Message:
    return say("%(player)s announces the end of the game.", player=Player(seat))


def final_scoring(state: State) -> Iterator[Message]:
    for chain in state.board.active_chains():
        yield from chain_paid(chain, payment(state, chain))
    bonuses, sales = liquidation(state)
    for seat, purse in enumerate(state.purses):
        yield say(
            "%(player)s sells their shares for %(money)s and finishes with %(total)s.",
            player=Player(seat),
            money=Money(sales[seat]),
            total=Money(purse.cash + bonuses[seat] + sales[seat]),
        )


def bank_is_short(chain: Chain, left: int) -> Message:
    if not left:
        return say("The bank has no shares of %(chain)s left.", chain=NAMES[chain])
    return say("The bank has only %(shares)s left.", shares=shares_of(chain, left))


def founding_outline(seat: Seat, chain: Chain) -> Message:
    return say("%(player)s founds %(chain)s.", player=Player(seat), chain=NAMES[chain])


def purchase_outline(seat: Seat) -> Message:
    return say("%(player)s buys shares.", player=Player(seat))


def bonuses_outline(chain: Chain) -> Message:
    return say("The bonuses for %(chain)s are paid.", chain=NAMES[chain])


def disposal_outline(seat: Seat) -> Message:
    return say("%(player)s keeps, sells or trades shares.", player=Player(seat))


def shares_of(chain: Chain, count: int) -> Message:
    return say_count(
        "%(count)s %(chain)s share", "%(count)s %(chain)s shares", count, chain=NAMES[chain]
    )
