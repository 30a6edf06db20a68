"""Yesterday's challenges and today's, of which the visitor's own are still to be played."""

from collections.abc import Sequence

from accounts.models import Member
from fairtable.challenges import actions, queries
from fairtable.demo import playing
from fairtable.demo.cast import Cast
from fairtable.demo.past import going_back
from fairtable.reviews.actions import ask_for_review
from fairtable.reviews.queries import why_not_reviewable
from fairtable.tables.models import Table


def play_challenges(cast: Cast) -> None:
    with going_back(days=1):
        own = _play([cast.member])
        _play(cast.regulars[:2])
    _play(cast.regulars[1:4])
    for table in Table.objects.filter(pk__in=own):  # so that the coach has something to show
        if not why_not_reviewable(table):
            ask_for_review(None, table)


def _play(members: Sequence[Member]) -> list[str]:
    played = []
    for about in queries.offered():
        for member in members:
            table = actions.take_on(member, about.key)
            playing.play_on(table, [member])
            played.append(table.id)
    return played
