"""Between a move of the first rules and the steps that make it in the simulator."""

from games.contract import Move
from games.search.sampling import Plan

from ..chains import CHAIN_BY_KEY, KEYS
from ..tiles import LABELS, TILE_BY_LABEL
from .simulator import ANNOUNCE, ENOUGH, ONE_MORE


def plan_of(move: Move) -> Plan:
    match move["type"]:
        case "place":
            return (TILE_BY_LABEL[move["tile"]],)
        case "dispose":
            return (*[ONE_MORE] * (move["trade"] // 2), ENOUGH, *[ONE_MORE] * move["sell"], ENOUGH)
        case "buy":
            shares = (CHAIN_BY_KEY[key] for key in move["shares"])
            return (*shares, ANNOUNCE if move["end"] else ENOUGH)
        case _:
            return (CHAIN_BY_KEY[move["chain"]],)


def move_of(phase: str, plan: Plan) -> Move:
    match phase:
        case "place":
            return {"type": phase, "tile": LABELS[plan[0]]}
        case "dispose":
            pairs = plan.index(ENOUGH)
            return {"type": phase, "trade": 2 * pairs, "sell": len(plan) - pairs - 2}
        case "buy":
            shares = [KEYS[chain] for chain in sorted(plan[:-1])]
            return {"type": phase, "shares": shares, "end": plan[-1] == ANNOUNCE}
        case _:
            return {"type": phase, "chain": KEYS[plan[0]]}
