"""The default computer player of a game with no chance and nothing hidden.

It is Monte Carlo tree search, which needs to know nothing of a game but its moves and its result.
Endings that the tree reaches are remembered as certain, so small games are played perfectly.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from time import thread_time
from typing import Any, Protocol

from games.contract import Move, Result, Seat
from games.search.experts import shares_of_the_win

MOST_MOVES_TRIED = 6000  # for one decision
MOST_SECONDS = 0.25  # of processor time: it ends the search first only if the rules are slow
LONGEST_PLAYOUT = 300  # moves, after which the game is scored as it stands
EXPLORATION = 1.0


class Searchable(Protocol):
    def to_move(self, state: Any) -> Sequence[Seat]: ...
    def moves(self, state: Any, seat: Seat) -> Sequence[Move]: ...
    def play(self, state: Any, seat: Seat, move: Move) -> Any: ...
    def result(self, state: Any) -> Result: ...


@dataclass(slots=True)
class _Node:
    state: Any
    mover: Seat | None
    untried: list[Move]
    children: list[tuple[Move, "_Node"]] = field(default_factory=list)
    visits: int = 0
    won: float = 0  # by the seat whose move led here
    certain: Sequence[float] | None = None  # each seat's share of the win, with best play


def best_move(game: Searchable, state: Any, seat: Seat, rng: Random) -> Move:
    search = _Search(game, rng)
    root = search.node(state, seat)
    if len(root.untried) == 1:
        return root.untried[0]
    stop_at = thread_time() + MOST_SECONDS
    while root.certain is None and search.moves_tried < MOST_MOVES_TRIED:
        search.visit(root)
        if thread_time() > stop_at:
            break

    def merit(child: _Node) -> tuple[int, float]:
        if child.certain is not None and (root.certain is not None or child.certain[seat] == 0):
            return int(child.certain[seat] > 0), child.certain[seat]
        return 1, 0 if root.certain is not None else child.visits

    return max(root.children, key=lambda pair: merit(pair[1]))[0]


class _Search:
    def __init__(self, game: Searchable, rng: Random) -> None:
        self.game, self.rng, self.moves_tried = game, rng, 0

    def node(self, state: Any, mover: Seat | None = None) -> _Node:
        if not (due := self.game.to_move(state)):
            return _Node(state, None, [], certain=self.shares(state))
        mover = due[0] if mover is None else mover
        moves = list(self.game.moves(state, mover))
        self.rng.shuffle(moves)
        return _Node(state, mover, moves)

    def visit(self, root: _Node) -> None:
        """Goes down the tree, adds one position, plays on at random, and notes who won."""
        path = [root]
        while (node := path[-1]).certain is None and not node.untried:
            path.append(self.most_promising(node))
        if node.certain is None:
            assert node.mover is not None
            move = node.untried.pop()
            path.append(self.node(self.game.play(node.state, node.mover, move)))
            node.children.append((move, path[-1]))
        self.moves_tried += 1
        shares = path[-1].certain or self.play_out(path[-1].state)
        root.visits += 1
        for parent, child in zip(path[-2::-1], path[:0:-1], strict=True):
            assert parent.mover is not None
            child.visits += 1
            child.won += shares[parent.mover]
            if child.certain is not None:
                parent.certain = _certain_result(parent, parent.mover)

    def most_promising(self, node: _Node) -> _Node:
        doubt, mover = EXPLORATION * sqrt(log(node.visits)), node.mover
        assert mover is not None

        def promise(child: _Node) -> float:
            if child.certain is not None and not child.certain[mover]:
                return -1
            return child.won / child.visits + doubt / sqrt(child.visits)

        return max((child for _, child in node.children), key=promise)

    def play_out(self, state: Any) -> Sequence[float]:
        for _ in range(LONGEST_PLAYOUT):
            if not (due := self.game.to_move(state)):
                break
            state = self.game.play(state, due[0], self.rng.choice(self.game.moves(state, due[0])))
            self.moves_tried += 1
        return self.shares(state)

    def shares(self, state: Any) -> Sequence[float]:
        return shares_of_the_win(self.game.result(state).ranks)


def _certain_result(node: _Node, mover: Seat) -> Sequence[float] | None:
    """Known once a move is sure to win, or once every move's result is known."""
    known = [child.certain for _, child in node.children if child.certain is not None]
    best = max(known, key=lambda shares: shares[mover])
    all_known = not node.untried and len(known) == len(node.children)
    return best if all_known or best[mover] == 1 else None
