"""A first game, from its first move to the first corner."""

from games.lessons import Coaching, Lesson
from games.messages import say

from .moves import State


class FirstGame(Lesson):
    steps = (
        Coaching(
            say("Trap a disc"),
            say(
                "You are dark. Each move must trap light discs in a line between your new disc "
                "and one that you already have. They then turn over. Play f5, to trap e5."
            ),
            {"square": "f5"},
        ),
        Coaching(
            say("Diagonals count too"),
            say(
                "Your rival has turned one of yours. The dots show where you can play, along a "
                "row, a column or a diagonal. Play c6, and win d5 back."
            ),
            {"square": "c6"},
        ),
        Coaching(
            say("Two lines at once"),
            say("One disc turns every line that it traps. Play f3, which traps both e4 and f4."),
            {"square": "f3"},
        ),
        Coaching(
            say("Reach the edge"),
            say(
                "A disc in the middle may change sides many times. One on an edge can be trapped "
                "only along that edge. Play h5."
            ),
            {"square": "h5"},
        ),
        Coaching(
            say("Take the corner"),
            say(
                "Your rival has played next to an empty corner, which is usually a mistake. A "
                "disc in a corner can never be trapped. Play h1."
            ),
            {"square": "h1"},
        ),
        Coaching(
            say("That is Reversi"),
            say(
                "A player who has no move passes. When neither can move, whoever has more discs "
                "wins. One tip: early on, turn few discs, and keep away from the squares next to "
                "an empty corner."
            ),
            None,
        ),
    )
    rivals = tuple({"square": square} for square in ("d6", "f4", "g4", "g2"))

    def opening(self) -> State:
        return State()
