"""A guided first game. A game offers one through a `lesson` attribute that holds a Lesson."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.contract import AnyGame, IllegalMove, Move, Seat
from games.messages import Message, say


@dataclass(frozen=True, slots=True)
class Coaching:
    """What the coach says before one of the learner's moves."""

    title: Message
    text: Message
    hint: Move | None  # the move to make. The last step sums up, and has none.


class Lesson(ABC):
    """The learner has seat 0. Methods that take `made` get the learner's moves so far."""

    steps: Sequence[Coaching]
    rivals: Sequence[Move] = ()  # the other seats' moves, in order
    prelude: Sequence[Move] = ()  # played before the learner sits down

    @abstractmethod
    def opening(self) -> Any:
        """The state to begin from. It need not be one that `setup` would give."""

    def coaching(self, made: Sequence[Move]) -> Coaching:
        return self.steps[len(made)]

    def rival_move(self, number: int, made: Sequence[Move]) -> Move:
        return self.rivals[number]

    def require_on_course(self, move: Move, hint: Move) -> None:
        """Raises IllegalMove for a legal move that the rest of the lesson could not follow."""
        if any(move.get(field) != value for field, value in hint.items()):
            raise IllegalMove(
                say("In a real game you choose freely. For this lesson, follow the coach.")
            )


def lesson_of(game: AnyGame) -> Lesson | None:
    lesson = getattr(game, "lesson", None)
    return lesson if isinstance(lesson, Lesson) else None


class OffCourse(IllegalMove):
    """The rules allow the move, but the lesson does not."""


class Course:
    """One learner's way through a lesson."""

    LEARNER = 0

    def __init__(self, game: AnyGame, lesson: Lesson) -> None:
        self.game, self.lesson, self.state = game, lesson, lesson.opening()
        self.version = 0
        self.log: list[tuple[int, Seat, Message]] = []  # each line with its move's version and seat
        self._made: list[Move] = []
        self._rival_moves = 0
        for move in lesson.prelude:
            self._apply(game.to_move(self.state)[0], move)

    @property
    def step(self) -> int:
        return len(self._made)

    @property
    def coaching(self) -> Coaching:
        return self.lesson.coaching(self._made)

    @property
    def is_over(self) -> bool:
        """A lesson may stop in the middle of a game."""
        due = self.game.to_move(self.state)
        rivals_go_on = (
            due and self.LEARNER not in due and self._rival_moves < len(self.lesson.rivals)
        )
        return self.coaching.hint is None and not rivals_go_on

    def play(self, move: Move) -> Iterator[None]:
        """Makes the learner's move and then the rivals', and pauses after each."""
        hint = self.coaching.hint
        assert hint is not None
        self.game.apply(self.state, self.LEARNER, move)  # `tidy` takes only a legal move
        move = self.game.tidy(move)
        try:
            self.lesson.require_on_course(move, hint)
        except IllegalMove as refusal:
            raise OffCourse(refusal.reason) from None
        self._apply(self.LEARNER, move)
        self._made.append(move)
        yield
        while (
            (due := self.game.to_move(self.state)) and self.LEARNER not in due and not self.is_over
        ):
            self._apply(due[0], self.lesson.rival_move(self._rival_moves, self._made))
            self._rival_moves += 1
            yield

    def _apply(self, seat: Seat, move: Move) -> None:
        step = self.game.apply(self.state, seat, move)
        self.state, self.version = step.state, self.version + 1
        self.log += [(self.version, seat, line) for line in step.log]
