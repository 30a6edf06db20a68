"""What else must follow when the machine's clock steps back. `uptime` sees to the games.

A moment that was stored as "now" or "in a little while" would lie an hour ahead, and whatever waits
for it would stand still. A date that somebody chose, such as a tournament's start, stays as it is.
"""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from fairtable.foundation.background.models import Job
from fairtable.foundation.database.locks import hold
from fairtable.foundation.limits import rates
from fairtable.notifications.models import Notification
from fairtable.presence.models import Presence
from fairtable.tables.models import Seat, Table, TableState
from fairtable.tournaments.models import Round, State, Tournament


def move_stored_moments_back(step: timedelta) -> None:
    now = timezone.now()

    def move_back(rows: QuerySet[Any], *fields: str) -> None:
        for field in fields:
            rows.filter(**{f"{field}__gt": now}).update(**{field: F(field) - step})

    running = Tournament.objects.filter(state=State.RUNNING)
    hold(running)
    hold(Table.objects.filter(state__in=[TableState.OPEN, TableState.PLAYING]))
    hold(Presence.objects.all())
    move_back(Job.objects.all(), "run_at", "wanted_at")
    move_back(Presence.objects.all(), "seen_at", "left_at", "acted_at", "announced_at")
    move_back(Notification.objects.all(), "created_at", "mail_due_at", "push_due_at")
    move_back(Table.objects.filter(state=TableState.OPEN), "created_at", "start_asked_at")
    move_back(Seat.objects.filter(table__state=TableState.OPEN), "confirmed_at")
    move_back(Seat.objects.filter(table__state=TableState.PLAYING), "awaited_since")
    move_back(running, "deadline")  # it only says when to look, and looking early does no harm
    move_back(running.filter(weekly_from=None), "next_round_at")
    rounds = Round.objects.filter(tournament__in=running).exclude(state=Round.State.OVER)
    move_back(rounds, "begins_at", "ready_by", "ends_at")
    transaction.on_commit(rates.forget_all, robust=True)
