"""The computer player."""

from random import Random

from games.acquire.board import UNPLAYABLE
from games.contract import Json, Move, Seat


def choose(view: Json, seat: Seat, rng: Random) -> Move:
    match view["phase"]:
        case "place":
            playable = [held for held in view["hand"] if held["effect"] not in UNPLAYABLE]
            return {"type": "place", "tile": rng.choice(playable)["tile"]}
        case "dispose":
            return {"type": "dispose", "trade": 0, "sell": view["options"]["held"]}
        case "buy":
            cash = view["players"][seat]["cash"]
            offers = [
                c["key"] for c in view["chains"] if c["left"] > 1 and 0 < 2 * c["price"] <= cash
            ]
            shares = [rng.choice(offers)] * 2 if offers else []
            return {"type": "buy", "shares": shares, "end": view["may_end"]}
        case phase:
            return {"type": phase, "chain": rng.choice(view["options"]["chains"])}
