"""What a seat may not know: taking it out of a view, guessing it, and disguising it."""

from random import Random

from games.contract import Json, Seat
from games.shuffle import redealt

from .chains import CHAINS, SHARES_PER_CHAIN
from .house_rules import HouseRules
from .state import State


def conceal(view: Json, rules: HouseRules, seat: Seat | None) -> Json:
    """The view without other players' hidden holdings, or anything worked out from them."""
    players = [
        {
            **player,
            "cash": None if rules.hidden_cash and other != seat else player["cash"],
            "shares": None if rules.hidden_shares and other != seat else player["shares"],
            "worth": None,
        }
        for other, player in enumerate(view["players"])
    ]
    view = {**view, "players": players}
    return _without_holders(view, seat) if rules.hidden_shares else view


def _without_holders(view: Json, seat: Seat | None) -> Json:
    places = ("first", "second", "third")
    chains = [
        {**chain, **{place: [] for place in places if place in chain}} for chain in view["chains"]
    ]
    options, merger = view["options"], view["merger"]
    if view["phase"] == "dispose" and seat != view["to_move"]:
        options = {**options, "held": None, "max_trade": None}
    if merger:  # a holder is named only when their turn to dispose comes
        defuncts = [{**d, "to_dispose": d["to_dispose"][:1]} for d in merger["defuncts"]]
        merger = {**merger, "defuncts": defuncts}
    return {**view, "chains": chains, "options": options, "merger": merger, "would_pay": {}}


def with_guesses(view: Json, seat: Seat) -> Json:
    """For a computer player with no memory: the rivals hold equal parts, and are level with it."""
    own, rivals = view["players"][seat], len(view["players"]) - 1
    if own["worth"] is not None:
        return view
    theirs = [SHARES_PER_CHAIN - view["chains"][c]["left"] - own["shares"][c] for c in CHAINS]
    even = [-(-count // rivals) for count in theirs]
    players = [
        {**player, "shares": player["shares"] or even, "worth": 0} for player in view["players"]
    ]
    return {**view, "players": players}


def disguise(state: State, seat: Seat | None, rng: Random) -> State:
    """Another position that the seat must be unable to tell from this one."""
    if state.phase == "over" and (state.bank_competes or state.rules.hides_holdings):
        return state  # the holdings are open now, and so are the bank's draws from the bag
    others = [other for other in range(state.players) if other != seat]
    bag, *dealt = redealt([state.bag[state.drawn :], *(state.hands[s] for s in others)], rng)
    hands = dict(enumerate(state.hands)) | dict(zip(others, dealt, strict=True))
    [drawn] = redealt([state.bag[: state.drawn]], rng)
    state = state._replace(bag=drawn + bag, hands=tuple(hands.values()))
    if state.rules.hidden_cash:
        for other in others:
            purse = state.purses[other]
            state = state.with_purse(other, purse._replace(sales=100 * rng.randrange(400, 900)))
    return _with_shares_swapped(state, others, rng) if state.rules.hidden_shares else state


def _with_shares_swapped(state: State, others: list[Seat], rng: Random) -> State:
    settling = state.merger.defuncts[-1] if state.merger and state.merger.defuncts else None
    for chain in CHAINS:
        held, seats = state.holdings[chain], others
        if settling and settling.chain == chain:  # whoever must still dispose has a share
            seats = [other for other in others if other in settling.to_dispose]
        for seat, source in zip(seats, rng.sample(seats, len(seats)), strict=True):
            state = state.with_shares(seat, chain, held[source] - held[seat])
    return state
