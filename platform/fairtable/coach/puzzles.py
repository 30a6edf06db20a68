"""A member's clear mistakes, each with the task of finding a better move."""

from datetime import timedelta
from functools import cached_property
from http import HTTPStatus
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from ninja import Schema

from accounts.models import Member
from fairtable.coach.assessing import is_clear, recent_seats
from fairtable.coach.models import Puzzle
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.play.computers import asking
from fairtable.play.computers.pool import ThinkingFailed
from fairtable.tables import history
from fairtable.tables.log import is_for, told, voice
from games import messages
from games.contract import IllegalMove, Json, Move
from games.optional import turn_number
from games.tools.registry import GAMES
from games.tools.review import SMALLEST_MISTAKE

COMES_BACK_AFTER = timedelta(days=2)
AS_GOOD_IN_POINTS = 0.25
# Limit: Answers to puzzles | {ANSWERS}
ANSWERS = Rate(
    "answers", 30, 60, gettext_lazy("You can try %(most)s moves in %(period)s. Wait a little.")
)


class PuzzleVerdict(Schema):
    is_good: bool
    text: str
    better: Move | None  # withheld while the member is still looking for it


def puzzles_of(member: Member) -> QuerySet[Puzzle]:
    """Confirmed or not, from the latest games first."""
    own = Puzzle.objects.filter(assessment__seat__in=recent_seats(member))
    playable = own.filter(assessment__seat__table__game__in=list(GAMES))
    return playable.select_related("assessment__seat__table").order_by(
        "-assessment__seat__ended_at", "version"
    )


def unsolved(member: Member) -> QuerySet[Puzzle]:
    return puzzles_of(member).filter(second_look__isnull=False, solved_at=None)


def due(member: Member) -> QuerySet[Puzzle]:
    return unsolved(member).filter(due_at__lte=timezone.now())


def own_puzzle(member: Member, puzzle_id: int) -> Puzzle:
    for puzzle in puzzles_of(member).filter(pk=puzzle_id, second_look__isnull=False):
        return puzzle
    raise Refused("no_puzzle", _("You have no such puzzle."), HTTPStatus.NOT_FOUND)


class Position:
    """The game as it stood before the mistake."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.table, self.seat = puzzle, puzzle.seat.table, puzzle.seat.number or 0
        self.rules = self.table.rules
        self.second_look: Json = puzzle.second_look or {}  # empty until it is confirmed
        made = history.moves(self.table)
        self.before, self.played = made[: puzzle.version], made[puzzle.version][1]
        self.names = [seat.name for seat in self.table.seats.select_related("member")]
        self._voice = voice(self.names)

    @cached_property
    def _replayed(self) -> tuple[Any, list[tuple[int, int, Any]]]:
        state, lines = history.opening(self.table), []
        for version, (seat, move) in enumerate(self.before, start=1):
            step = self.rules.apply(state, seat, move)
            state = step.state
            lines += [(version, seat, messages.to_json(line)) for line in step.log]
        return state, lines

    @property
    def state(self) -> Any:
        return self._replayed[0]

    @property
    def log(self) -> list[Json]:
        """As the seat read it then, without what the end of the game has revealed."""
        turn = turn_number(self.rules, self.state)
        return [
            {"version": version, "seat": seat, "text": text, **changes}
            for version, seat, line in self._replayed[1]
            if is_for(self.seat, line)
            for text, changes in [told(line, self._voice, turn, is_over=False)]
        ]

    def view(self, *, with_moves: bool) -> Json:
        """What the table's page needs of a real table's view."""
        rules, state, seat = self.rules, self.state, self.seat
        to_move, about = rules.to_move(state), rules.about
        return {
            "id": f"puzzle-{self.puzzle.pk}",
            "game_key": about.key,
            "version": self.puzzle.version,
            "state": "playing",
            "you": seat,
            "progress": rules.progress(state),
            "seats": [
                {
                    "name": name,
                    "side": about.side_of(number),
                    "status": "to_move" if number in to_move else "waiting",
                }
                for number, name in enumerate(self.names)
            ],
            "game": rules.view(state, seat),
            "result": None,
            "log": self.log,
            **({"moves": list(rules.legal_moves(state, seat))} if with_moves else {}),
        }

    def words(self, which: str) -> str:
        return self._voice.speak(messages.from_json(self.second_look[which]))

    def after(self, move: Move) -> Any:
        try:
            return self.rules.apply(self.state, self.seat, move).state
        except IllegalMove as illegal:
            raise Refused("illegal", self._voice.speak(illegal.reason)) from None

    def judged(self, move: Move) -> Json:
        return asking.second_look(self.table, self.before, self.seat, move)


def confirm(puzzle: Puzzle) -> None:
    """Keeps it only if a longer search, in other deals, also finds the mistake clear."""
    position = Position(puzzle)
    found = position.judged(position.played)
    # With partners the search gives a seat's share of the loss, and the review its side's.
    partners = len(position.names) // (position.table.about.sides or len(position.names))
    is_sure = found["loss"] > found["noise"]
    rows = Puzzle.objects.filter(pk=puzzle.pk)
    if is_sure and is_clear(partners * found["loss"], is_in_points=puzzle.assessment.is_in_points):
        rows.update(second_look=found)
    else:
        rows.delete()


def answer(member: Member, puzzle: Puzzle, move: Move | None) -> PuzzleVerdict:
    """None gives up. Only the first answer counts, until the puzzle comes back."""
    ANSWERS.spend(member.pk)
    verdict, now = _verdict(Position(puzzle), move), timezone.now()
    still_due = Puzzle.objects.filter(pk=puzzle.pk, solved_at=None, due_at__lte=now)
    if verdict.is_good:
        still_due.update(solved_at=now)
    else:
        still_due.update(due_at=now + COMES_BACK_AFTER, misses=F("misses") + 1)
    return verdict


def _verdict(position: Position, move: Move | None) -> PuzzleVerdict:
    better, advice = position.second_look["better"], {"move": position.words("better_words")}
    if move is None:
        text = _("The computer's move: %(move)s") % advice
        return PuzzleVerdict(is_good=False, text=text, better=better)
    after = position.after(move)
    if after == position.after(position.played):
        is_good, text = False, _("That is the move that you made in the game. Try another.")
    elif after == position.after(better):
        is_good, text = True, _("That is the computer's choice too.")
    elif _is_as_good(position, position.rules.tidy(move)):
        is_good, text = True, _("That is as good as the computer's move: %(move)s") % advice
    else:
        is_good, text = False, _("There is a better move than that. Try another.")
    return PuzzleVerdict(is_good=is_good, text=text, better=better if is_good else None)


def _is_as_good(position: Position, move: Move) -> bool:
    try:
        found = position.judged(move)
    except ThinkingFailed:
        message = _("The computer is too busy to judge that move. Try again in a moment.")
        raise Refused("busy", message, HTTPStatus.SERVICE_UNAVAILABLE) from None
    if position.puzzle.assessment.is_in_points:
        return bool(found["loss"] <= AS_GOOD_IN_POINTS)
    # The benefit of the doubt, but never for a move that looks half as bad as the mistake.
    doubt = min(found["noise"], position.second_look["loss"] / 2)
    return bool(found["loss"] <= max(SMALLEST_MISTAKE, doubt))
