"""The story that a first game of Acquire follows: the deal, the rivals' moves, and the coach."""

from collections.abc import Sequence
from dataclasses import replace

from games.contract import IllegalMove, Move
from games.lessons import Coaching, Lesson
from games.messages import say
from games.shuffle import shuffled

from . import record
from .state import State
from .tiles import LABELS

YOURS = "yours"  # stands for whichever chain the learner founds

FIRST_TILES = ["3D", "9D", "12A"]
HANDS = [
    ["1A", "9C", "10E", "4D", "5D", "6D"],
    ["8D", "7D", "8E", "11D", "9F", "12I"],
    ["10D", "9E", "10C", "2H", "5H", "7I"],
]
NEXT_IN_THE_BAG = ["1F", "3A", "5A", "11H", "7A", "8H", "4H", "1C", "10I", "8F", "12G", "1I", "2A"]


def place(tile: str) -> Move:
    return {"type": "place", "tile": tile}


def buy(*shares: str) -> Move:
    return {"type": "buy", "shares": [*shares]}


def found(chain: str) -> Move:
    return {"type": "found", "chain": chain}


# Three rounds, played before the learner sits down, so that a merger is within reach.
PRELUDE = [
    *(place("1A"), buy(), place("8D"), found("imperial"), buy("imperial"), place("10D"), buy()),
    *(place("9C"), buy(), place("7D"), buy("imperial"), place("9E"), buy("imperial")),
    *(place("10E"), buy(), place("8E"), buy(), place("10C"), buy("imperial")),
]
RIVALS = [
    *(place("11D"), buy("imperial"), place("2H"), buy(YOURS, YOURS)),
    *(place("9F"), buy(), place("5H"), buy(YOURS, YOURS)),
    {"type": "dispose", "trade": 0, "sell": 4},
]


# A text may name the learner's %(chain)s.
STEPS = [
    Coaching(
        say("Place a tile"),
        say(
            "You join a game under way. The richest player at the end wins, and money comes from "
            "shares in hotel chains. A turn begins with a tile: place 4D, next to the lone 3D."
        ),
        place("4D"),
    ),
    Coaching(
        say("Found a chain"),
        say(
            "Two tiles side by side start a chain. Choose any that you like. "
            "As its founder, you get one share for free."
        ),
        found("festival"),
    ),
    Coaching(
        say("Buy shares"),
        say(
            "You may buy up to three shares each turn, and small chains are cheap. "
            "Put three of %(chain)s in your cart, and end your turn."
        ),
        buy(YOURS, YOURS, YOURS),
    ),
    Coaching(
        say("Make it grow"),
        say(
            "A rival has bought into %(chain)s too. A tile next to a chain extends it, "
            "and raises the price of its shares. Place 5D."
        ),
        place("5D"),
    ),
    Coaching(
        say("Be the largest holder"),
        say(
            "When a chain is absorbed, its largest holder is paid ten times its share price, and "
            "the second five times. Holdings shows who they are. Buy three more of %(chain)s."
        ),
        buy(YOURS, YOURS, YOURS),
    ),
    Coaching(
        say("Merge two chains"),
        say(
            "Imperial has 11 tiles, so it is safe: nothing can absorb it. Place 6D to join it to "
            "%(chain)s. The larger chain survives, and the smaller one pays its bonuses."
        ),
        place("6D"),
    ),
    Coaching(
        say("Keep, sell or trade"),
        say(
            "The bonuses are paid. You may keep your %(chain)s shares in case it returns, sell "
            "them, or trade two for one of Imperial. Trade all you can, sell the rest, and confirm."
        ),
        {"type": "dispose"},
    ),
    Coaching(
        say("End the game"),
        say(
            "Once every chain is safe, or one has 41 tiles, a player may end the game. All bonuses "
            "are then paid, and all shares sold. Add three of Imperial, then choose “End the game”."
        ),
        buy("imperial", "imperial", "imperial") | {"end": True},
    ),
    Coaching(
        say("That is the whole game"),
        say(
            "Place, buy, and be the largest holder when chains merge. One tip: mergers are the "
            "only source of cash before the end, so hold shares in small chains near large ones."
        ),
        None,
    ),
]


class FirstGame(Lesson):
    """The learner must place the hinted tiles and end the game when told. The rest is free."""

    steps, rivals, prelude = STEPS, RIVALS, PRELUDE

    def opening(self) -> State:
        top = [*FIRST_TILES, *(tile for hand in HANDS for tile in hand), *NEXT_IN_THE_BAG]
        rest = shuffled((tile for tile in LABELS if tile not in top), "lesson")
        return record.from_record({"players": len(HANDS), "bag": top + rest})

    def coaching(self, made: Sequence[Move]) -> Coaching:
        step, chain = STEPS[len(made)], _learners_chain(made)
        text = replace(step.text, params={"chain": chain.title()})
        return Coaching(step.title, text, step.hint and _with_chain(step.hint, chain))

    def rival_move(self, number: int, made: Sequence[Move]) -> Move:
        return _with_chain(RIVALS[number], _learners_chain(made))

    def require_on_course(self, move: Move, hint: Move) -> None:
        if "tile" in hint and move["tile"] != hint["tile"]:
            raise IllegalMove(
                say(
                    "In a real game you choose freely. For this lesson, place %(tile)s.",
                    tile=hint["tile"],
                )
            )
        if hint.get("end") and not move["end"]:
            raise IllegalMove(
                say("In a real game you may play on. For this lesson, choose “End the game”.")
            )


def _learners_chain(made: Sequence[Move]) -> str:
    return next((move["chain"] for move in made if move["type"] == "found"), "")


def _with_chain(move: Move, own: str) -> Move:
    if move["type"] != "buy":
        return move
    return move | {"shares": [own if chain == YOURS else chain for chain in move["shares"]]}
