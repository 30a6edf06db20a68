from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from fairtable.coach import puzzles
from fairtable.coach.models import Puzzle
from fairtable.foundation.background.jobs import Queue, job
from fairtable.play.computers import asking
from fairtable.play.computers.pool import ThinkingFailed
from fairtable.tables.models import CannotBePlayed
from games.tools.registry import GAMES

ENOUGH_WAITING = 10  # the others are confirmed as these are solved


def candidates(member: Member) -> QuerySet[Puzzle]:
    """The mistakes that it is worth searching now."""
    if puzzles.due(member).count() >= ENOUGH_WAITING:
        return Puzzle.objects.none()
    searchable = [key for key, game in GAMES.items() if asking.can_search(game)]
    return puzzles.puzzles_of(member).filter(
        second_look__isnull=True, assessment__seat__table__game__in=searchable
    )


@job("puzzles", queue=Queue.ANALYSIS, retry_seconds=asking.RETRY_SECONDS)
def confirm_puzzles(member_id: int) -> None:
    """One at a time, and then it queues again, behind any review that is waiting."""
    puzzle = candidates(Member.objects.get(pk=member_id)).order_by("due_at", "pk").first()
    if puzzle is None:
        return
    try:
        puzzles.confirm(puzzle)
    except CannotBePlayed:
        puzzle.delete()
    except ThinkingFailed:
        # To the back, so that a position on which the search fails holds up no other.
        Puzzle.objects.filter(pk=puzzle.pk).update(due_at=timezone.now())
        raise
    confirm_puzzles.enqueue(key=str(member_id), member_id=member_id)
