from accounts.models import Member
from fairtable.coach import assessing
from fairtable.coach.jobs import candidates, confirm_puzzles
from fairtable.reviews import queries
from fairtable.reviews.actions import ask_for_review
from fairtable.reviews.jobs import make_review
from fairtable.reviews.models import Review
from fairtable.tables.models import Table, TableState

REVIEWS_AT_ONCE = 3
LATEST_GAMES = 30  # among which to look for those


def prepare_puzzles(member: Member) -> bool:
    """Whether more may be on their way."""
    assessing.assess_new_reviews(member)
    if candidates(member).exists():
        if not confirm_puzzles.pending().filter(key=member.pk).exists():
            confirm_puzzles.enqueue(key=str(member.pk), member_id=member.pk)
        return True
    own_tables = assessing.recent_seats(member).values("table")
    return make_review.pending().filter(key__in=own_tables).exists()


def unreviewed_games(member: Member) -> list[Table]:
    seats = assessing.recent_seats(member).filter(table__state=TableState.FINISHED)
    latest = seats.exclude(table__in=Review.objects.values("table"))[:LATEST_GAMES]
    tables = [seat.table for seat in latest if seat.table.version]
    return [table for table in tables if not queries.why_not_reviewable(table)][:REVIEWS_AT_ONCE]


def review_latest_games(member: Member) -> None:
    for table in unreviewed_games(member):
        ask_for_review(member, table)
