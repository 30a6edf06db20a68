"""A move in words, with what it leads to, for hints and reviews."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from games.contract import Move, Seat
from games.levels import Fact
from games.messages import Message, Money, Player, say

from . import buying, merging
from .bonuses import among_players
from .chains import NAMES, Chain, price
from .log import shares_of
from .moves import read_chain, read_shares, read_tile
from .scoring import net_worths
from .state import State
from .tiles import LABELS, Tile

Commentary: TypeAlias = Iterator[Message | Fact]  # the instruction, and then what it leads to


def describe(state: State, seat: Seat, move: Move) -> list[Message]:
    return [each for each in _commentary(state, seat, move) if isinstance(each, Message)]


def facts(state: State, seat: Seat, move: Move) -> list[Fact]:
    return [each for each in _commentary(state, seat, move) if isinstance(each, Fact)]


def _commentary(state: State, seat: Seat, move: Move) -> Commentary:
    match move["type"]:
        case "place":
            return _placing(state, seat, read_tile(move["tile"]))
        case "buy":
            return _buying(state, seat, read_shares(move["shares"]), move["end"])
        case "dispose":
            return _disposing(state, seat, move["trade"], move["sell"])
        case kind:
            return _choosing(state, seat, kind, read_chain(move["chain"]))


def _placing(state: State, seat: Seat, tile: Tile) -> Commentary:
    board, label = state.board, LABELS[tile]
    chains = board.touching(tile)
    match board.effect(tile), board.largest(among=chains):
        case "alone", _:
            yield say("Place %(tile)s, which stands alone.", tile=label)
        case "found", _:
            yield say("Place %(tile)s, which founds a chain.", tile=label)
        case "extend", [chain]:
            yield say(
                "Place %(tile)s, which grows %(chain)s to %(size)s tiles.",
                tile=label,
                chain=NAMES[chain],
                size=board.joined(tile, to=chain).size(chain),
            )
            yield _standing(state, seat, chain)
        case _, [survivor]:
            absorbed = [chain for chain in chains if chain != survivor]
            yield say(
                "Place %(tile)s, so that %(survivor)s absorbs %(absorbed)s.",
                tile=label,
                survivor=NAMES[survivor],
                absorbed=[NAMES[chain] for chain in absorbed],
            )
            yield from (_bonuses(state, seat, chain) for chain in absorbed)
        case _:
            names = [NAMES[chain] for chain in chains]
            yield say("Place %(tile)s, which merges %(chains)s.", tile=label, chains=names)
            yield from (_standing(state, seat, chain) for chain in chains)


def _choosing(state: State, seat: Seat, kind: str, chain: Chain) -> Commentary:
    if kind == "found":
        size = state.board.joined(state.last_tile, to=chain).size(chain)
        cost = Money(price(chain, size))
        yield say("Found %(chain)s, at %(price)s a share.", chain=NAMES[chain], price=cost)
        yield _standing(state.with_shares(seat, chain, min(1, state.in_bank(chain))), seat, chain)
    elif kind == "survivor":
        yield say("Let %(chain)s survive.", chain=NAMES[chain])
        merged = state.board.touching(state.last_tile)
        yield from (_bonuses(state, seat, other) for other in merged if other != chain)
    else:
        yield say("Settle %(chain)s next.", chain=NAMES[chain])
        yield _standing(state, seat, chain)


def _buying(state: State, seat: Seat, cart: list[Chain], end: bool) -> Commentary:
    shares = [shares_of(chain, count) for chain, count in Counter(cart).items()]
    after = buying.buy(state, cart, [])
    if not end:
        left = Money(after.purses[seat].cash)
        if cart:
            yield say("Buy %(shares)s, which leaves %(cash)s.", shares=shares, cash=left)
        else:
            yield say("Buy nothing, and keep %(cash)s.", cash=left)
        yield from (_standing(after, seat, chain) for chain in dict.fromkeys(cart))
        return
    if cart:
        yield say("Buy %(shares)s, and end the game.", shares=shares)
    else:
        yield say("End the game without buying.")
    if not state.bank_competes:
        worths = list(net_worths(after))
        own = worths.pop(seat)
        ending = say(
            "%(player)s finishes with %(own)s, and the best rival with %(rival)s.",
            player=Player(seat),
            own=Money(own),
            rival=Money(max(worths)),
        )
        yield Fact("ending", own - max(worths), ending)


def _disposing(state: State, seat: Seat, trade: int, sell: int) -> Commentary:
    chain, survivor = merging.at_stake(state)
    keep, proceeds = state.holdings[chain][seat] - trade - sell, sell * state.board.price(chain)
    parts = [
        (trade, say("trade %(n)s for %(got)s", n=trade, got=shares_of(survivor, trade // 2))),
        (sell, say("sell %(n)s for %(money)s", n=sell, money=Money(proceeds))),
        (keep, say("keep %(n)s", n=keep)),
    ]
    chosen = [part for count, part in parts if count]
    yield say("Of the %(chain)s shares, %(choices)s.", chain=NAMES[chain], choices=chosen)
    yield _standing(state.with_shares(seat, survivor, trade // 2), seat, survivor)


def _standing(state: State, seat: Seat, chain: Chain) -> Fact:
    held = list(state.holdings[chain])
    own = held.pop(seat)
    words = say(
        "%(player)s then holds %(own)s of %(chain)s, against %(rival)s for the largest rival, "
        "with %(stock)s left in the bank.",
        chain=NAMES[chain],
        player=Player(seat),
        own=own,
        rival=max(held),
        stock=state.in_bank(chain),
    )
    return Fact(("lead", chain), own - max(held), words)


def _bonuses(state: State, seat: Seat, chain: Chain) -> Fact:
    if state.bank_competes:  # the bonuses depend on what the bank draws
        return _standing(state, seat, chain)
    paid = among_players(state, chain)
    own, rivals = paid[seat], sum(paid) - paid[seat]
    words = say(
        "The bonuses of %(chain)s pay %(own)s to %(player)s and %(rivals)s to the others.",
        chain=NAMES[chain],
        player=Player(seat),
        own=Money(own),
        rivals=Money(rivals),
    )
    return Fact(("bonuses", chain), own - rivals, words)
