"""A merger: the largest chain survives, and the others are settled one by one."""

from games.contract import IllegalMove
from games.messages import say, say_count

from . import bonuses, log
from .chains import NAMES, Chain
from .log import Log
from .state import Defunct, Merger, State


def begin(state: State, lines: Log) -> State:
    chains = state.board.touching(state.last_tile)
    lines.append(log.merged(state.mover, state.last_tile, chains))
    state = state._replace(merger=Merger(unsettled=tuple(chains)))
    match candidates(state):
        case [only]:
            return choose_survivor(state, only, lines)
        case _:
            return state._replace(phase="survivor")


def candidates(state: State) -> list[Chain]:
    """The chains that may survive or, once one has, be settled next."""
    return state.board.largest(among=_merger(state).unsettled)


def choose_survivor(state: State, chain: Chain, lines: Log) -> State:
    if chain not in (tied := candidates(state)):
        names = [NAMES[each] for each in tied]
        raise IllegalMove(
            say("Only the largest chains in the merger may survive: %(chains)s.", chains=names)
        )
    lines.append(log.survived(chain))
    merger = Merger(_without(chain, _merger(state).unsettled), survivor=chain)
    return _go_on(state._replace(merger=merger), lines)


def settle(state: State, chain: Chain, lines: Log) -> State:
    """Pay an absorbed chain's bonuses, and line up its holders, from the mover round."""
    if chain not in (tied := candidates(state)):
        names = [NAMES[each] for each in tied]
        raise IllegalMove(
            say("The largest absorbed chains are settled first: %(chains)s.", chains=names)
        )
    merger, held = _merger(state), state.holdings[chain]
    payment = bonuses.payment(state, chain)
    paid = payment.paid
    lines += log.about_holdings(state, log.chain_paid(chain, payment), log.bonuses_outline(chain))
    purses = tuple(
        purse._replace(bonuses=purse.bonuses + bonus)
        for purse, bonus in zip(state.purses, paid, strict=True)
    )
    seats = [*range(state.mover, state.players), *range(state.mover)]
    defunct = Defunct(chain, paid, tuple(seat for seat in seats if held[seat]), payment.bank_shares)
    merger = Merger(_without(chain, merger.unsettled), merger.survivor, (*merger.defuncts, defunct))
    return _go_on(state._replace(purses=purses, merger=merger), lines)


def at_stake(state: State) -> tuple[Chain, Chain]:
    """The chain being disposed of, and the survivor."""
    merger = _merger(state)
    assert merger.survivor is not None
    return merger.defuncts[-1].chain, merger.survivor


def disposal_limits(state: State) -> tuple[int, int]:
    """How many shares the holder has, and the most of them that can be traded."""
    chain, survivor = at_stake(state)
    held = state.holdings[chain][state.actor]
    return held, 2 * min(held // 2, state.in_bank(survivor))


def dispose(state: State, trade: int, sell: int, lines: Log) -> State:
    seat, (chain, survivor) = state.actor, at_stake(state)
    held = state.holdings[chain][seat]
    _check_disposal(state, trade, sell)
    proceeds = sell * state.board.price(chain)
    details = log.disposed(seat, chain, survivor, trade, sell, held - trade - sell, proceeds)
    lines += log.about_holdings(state, details, log.disposal_outline(seat))
    purse, merger = state.purses[seat], _merger(state)
    *earlier, defunct = merger.defuncts
    defuncts = (*earlier, defunct._replace(to_dispose=defunct.to_dispose[1:]))
    state = state.with_shares(seat, chain, -trade - sell).with_shares(seat, survivor, trade // 2)
    state = state.with_purse(seat, purse._replace(sales=purse.sales + proceeds))
    return _go_on(state._replace(merger=merger._replace(defuncts=defuncts)), lines)


def _check_disposal(state: State, trade: int, sell: int) -> None:
    chain, survivor = at_stake(state)
    held, tradable = disposal_limits(state)
    if trade + sell > held:
        raise IllegalMove(
            say_count(
                "You have only %(count)s share of %(chain)s.",
                "You have only %(count)s shares of %(chain)s.",
                held,
                chain=NAMES[chain],
            )
        )
    if trade % 2:
        raise IllegalMove(say("Shares are traded two for one, so trade an even number."))
    if trade > tradable:
        raise IllegalMove(log.bank_is_short(survivor, state.in_bank(survivor)))


def _go_on(state: State, lines: Log) -> State:
    """Carry the merger forward to the next decision, or to its end."""
    merger = _merger(state)
    if merger.defuncts and merger.defuncts[-1].to_dispose:
        return state._replace(phase="dispose")
    match candidates(state):
        case []:
            assert merger.survivor is not None
            board = state.board.joined(state.last_tile, to=merger.survivor)
            lines.append(log.grown(merger.survivor, board.size(merger.survivor)))
            return state._replace(board=board, merger=None, phase="buy")
        case [only]:
            return settle(state, only, lines)
        case _:
            return state._replace(phase="next_defunct")


def _merger(state: State) -> Merger:
    assert state.merger is not None
    return state.merger


def _without(chain: Chain, chains: tuple[Chain, ...]) -> tuple[Chain, ...]:
    return tuple(other for other in chains if other != chain)
