from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from fairtable.foundation.background.jobs import job
from fairtable.tournaments.actions import running
from fairtable.tournaments.models import Tournament

ASK_AGAIN_AFTER = timedelta(minutes=1)  # the job sets the real deadline


@job("advance_tournament")
def advance(tournament_id: str) -> None:
    running.advance(tournament_id)


def advance_due_tournaments() -> None:
    now = timezone.now()
    due = Tournament.objects.filter(deadline__lte=now)
    for tournament_id in list(due.values_list("id", flat=True)):
        with transaction.atomic():
            # The sweep must not wait for a tournament that is being seated.
            if due.filter(id=tournament_id).select_for_update(no_key=True, skip_locked=True):
                due.filter(id=tournament_id).update(deadline=now + ASK_AGAIN_AFTER)
                advance.enqueue(key=tournament_id, tournament_id=tournament_id)
