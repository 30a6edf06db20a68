"""The normal player puts a value in dollars on each choice, and takes the best."""

from collections import Counter
from itertools import combinations_with_replacement
from random import Random

from games.contract import Json, Move, Seat

from .board import UNPLAYABLE
from .chains import CHAIN_BY_KEY, KEYS, Chain, price
from .outlook import Outlook

FOUNDING = 1500  # a free share, and a head start
WHIM = 20  # dollars of chance, so that equal choices vary
PATIENCE = 0.8  # the part of a better bonus that is expected from putting a merger off
MIN_TIME_TO_REFOUND = 0.55
CARELESS = 0.6  # the share of the easy player's decisions
SOLD_OUT = float("-inf")


def choose(view: Json, seat: Seat, rng: Random) -> Move:
    outlook, options = Outlook.of(view, seat), view["options"]
    match view["phase"]:
        case "place":
            playable = [tile for tile in view["hand"] if tile["effect"] not in UNPLAYABLE]
            best = max(playable, key=lambda tile: _placing(outlook, tile) + WHIM * rng.random())
            return {"type": "place", "tile": best["tile"]}
        case "dispose":
            return _dispose(outlook, options, CHAIN_BY_KEY[view["merger"]["survivor"]])
        case "buy":
            return _buy(outlook, view, rng)
        case "found":
            chains = _chains(options["chains"])
            chain = max(chains, key=lambda c: _founding(outlook, c) + WHIM * rng.random())
        case "survivor":
            merging = _chains(view["merger"]["chains"])
            chain = max(_chains(options["chains"]), key=lambda c: _merging(outlook, merging, c))
        case _:  # trade first where one holds most, while the bank has the survivor's shares
            chain = max(_chains(options["chains"]), key=lambda c: outlook.holdings[c][seat])
    return {"type": view["phase"], "chain": KEYS[chain]}


def _chains(keys: list[str]) -> list[Chain]:
    return [CHAIN_BY_KEY[key] for key in keys]


def _placing(outlook: Outlook, tile: Json) -> float:
    chains = _chains(tile.get("chains", []))
    match tile["effect"]:
        case "found":
            best = max(_founding(outlook, chain) for chain in outlook.board.free_chains())
            return FOUNDING + best
        case "extend":
            return outlook.growth(chains[0], tile["size"])
        case "merge":
            return max(_merging(outlook, chains, c) for c in _chains(tile["survivors"]))
        case _:
            return 0


def _founding(outlook: Outlook, chain: Chain) -> float:
    """Kept shares count again, for whoever holds them. Dear chains pay more, if one can pay."""
    dearness = price(chain, 2) if outlook.cash > 2000 else -price(chain, 2) / 4
    return 400 * outlook.edge(outlook.holdings[chain]) + dearness / 2


def _merging(outlook: Outlook, chains: list[Chain], survivor: Chain) -> float:
    value = outlook.growth(survivor, 1 + sum(map(outlook.board.size, chains)))
    for chain in chains:
        if chain != survivor:
            paid, share_price = outlook.bonuses_now(chain), outlook.board.price(chain)
            affordable = min(3, outlook.stock[chain], outlook.cash // share_price)
            later = outlook.bonuses_now(chain, more=affordable)
            income = paid[outlook.seat] + outlook.holdings[chain][outlook.seat] * share_price
            value += outlook.edge(paid) + outlook.cash_premium * income
            value -= PATIENCE * (outlook.edge(later) - outlook.edge(paid))
    return value


def _dispose(outlook: Outlook, options: Json, survivor: Chain) -> Move:
    held, sale = options["held"], options["price"] * (1 + outlook.cash_premium)
    share = options["survivor_price"] + 200 * outlook.time_left

    def value(trade: int) -> float:
        gained = trade // 2
        return float(share * (gained + outlook.bonus_hope(survivor, gained)) - sale * trade)

    trade = max(range(0, options["max_trade"] + 1, 2), key=value)
    can_wait = outlook.time_left > MIN_TIME_TO_REFOUND and outlook.cash > 2000
    keep = min(held - trade, 5) if can_wait else 0
    return {"type": "dispose", "trade": trade, "sell": held - trade - keep}


def _buy(outlook: Outlook, view: Json, rng: Random) -> Move:
    end = view["may_end"] and _should_end(view, outlook.seat)
    limit, board = view["options"]["limit"], outlook.board
    doomed = {
        chain
        for tile in view["hand"]
        if tile["effect"] == "merge"
        for chain in _chains(tile["chains"][1:])
    }
    gains = {
        (chain, count): WHIM * rng.random()
        + (_last_gain(outlook, chain, count) if end else _gain(outlook, chain, count, doomed))
        for chain in board.active_chains()
        for count in range(1, min(limit, outlook.stock[chain]) + 1)
    }
    carts = (
        cart
        for count in range(limit + 1)
        for cart in combinations_with_replacement(board.active_chains(), count)
        if sum(map(board.price, cart)) <= outlook.cash
    )

    def value(cart: tuple[Chain, ...]) -> float:
        return sum(gains.get(lot, SOLD_OUT) for lot in Counter(cart).items())

    best = max(carts, key=value)
    return {"type": "buy", "shares": [KEYS[chain] for chain in best], "end": end}


def _gain(outlook: Outlook, chain: Chain, count: int, doomed: set[Chain]) -> float:
    """The profit to expect from buying shares. Money in a chain that lasts is tied up."""
    now, later = outlook.board.price(chain), outlook.future_price(chain, outlook.board.size(chain))
    odds = 0.95 if chain in doomed else outlook.takeover_odds(chain)
    bonus = later * (outlook.bonus_hope(chain, count) - outlook.bonus_hope(chain, 0))
    tied_up = now * (outlook.cash_premium + 0.2 * outlook.time_left) * (1.3 - odds)
    return bonus * (0.2 + odds * outlook.time_left) + count * (later - now - tied_up)


def _last_gain(outlook: Outlook, chain: Chain, count: int) -> float:
    return outlook.edge(outlook.bonuses_now(chain, count)) - outlook.edge(
        outlook.bonuses_now(chain)
    )


def _should_end(view: Json, seat: Seat) -> bool:
    """End when winning, and do not drag out a game that is lost."""
    worths = [player["worth"] for player in view["players"]]
    return bool(worths[seat] == max(worths) or worths[seat] < 0.75 * max(worths))


def easy_move(view: Json, seat: Seat, rng: Random) -> Move:
    """It follows the normal player, but often makes a beginner's mistake instead."""
    move = choose(view, seat, rng)
    if rng.random() > CARELESS:
        return move
    match view["phase"]:
        case "place":  # it founds a chain when it can, but merges without counting the shares
            playable = [tile for tile in view["hand"] if tile["effect"] not in UNPLAYABLE]
            founding = [tile for tile in playable if tile["effect"] == "found"]
            return {**move, "tile": rng.choice(founding or playable)["tile"]}
        case "buy":
            return {**move, "shares": _in_large_chains(view, seat, rng)}
        case "dispose":
            return {**move, "trade": 0, "sell": view["options"]["held"]}
    return move


def _in_large_chains(view: Json, seat: Seat, rng: Random) -> list[str]:
    """Large chains look like winners, but they tie money up until the game ends."""
    cash, cart = view["players"][seat]["cash"], list[Json]()
    for _ in range(view["options"]["limit"]):
        on_sale = [
            chain
            for chain in view["chains"]
            if 0 < chain["price"] <= cash and chain["left"] > cart.count(chain)
        ]
        if on_sale:
            cart += rng.choices(on_sale, [chain["size"] for chain in on_sale])
            cash -= cart[-1]["price"]
    return [chain["key"] for chain in view["chains"] for _ in range(cart.count(chain))]
