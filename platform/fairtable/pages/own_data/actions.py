"""Deleting an account. A guest's goes by itself, a week after their last game."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import actions as accounts
from accounts.actions import locked
from accounts.guests import guests
from accounts.models import Member
from fairtable.challenges import own_data as challenges
from fairtable.coach import own_data as coach
from fairtable.foundation.concurrency.loops import surviving
from fairtable.foundation.database.locks import hold
from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import blocking
from fairtable.lobby.models import Visit
from fairtable.meetings.actions import replying as meetings
from fairtable.moderation import own_data as moderation
from fairtable.notifications import actions as notifications
from fairtable.notifications.mail_and_push import actions as alerts
from fairtable.play import own_data as play
from fairtable.play.turn_based import holidays
from fairtable.tables.models import Seat, Table, TableState
from fairtable.tables.queries import occupied_seats
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.chat import actions as chat
from fairtable.talk.conversations import actions as conversations
from fairtable.talk.friends import actions as friends
from fairtable.tournaments.actions import members as tournaments
from fairtable.tournaments.models import Entry, State

KEPT_FOR = timedelta(days=7)


@transaction.atomic
def delete_account(member: Member) -> None:
    """Seats, results and sanctions stay, under an anonymous name."""
    member = locked(member)  # so that they take no new seat meanwhile
    # In the order of `locks`: meetings, tournaments, tables, the rest, and the name last.
    meetings.forget(member)
    tournaments.forget(member)
    unfinished = [TableState.OPEN, TableState.PLAYING]
    hold(Table.objects.filter(seats__member=member, state__in=unfinished))
    # A game that is set aside can be neither finished nor left.
    seats = occupied_seats(member).filter(table__set_aside_at=None)
    for table_id in list(seats.values_list("table", flat=True)):
        try:
            lobby.leave_before_start(member, table_id)
        except Refused:
            # Otherwise deleting would be a way to spoil a game at no cost.
            message = _("You are in a game. Finish it or leave it, then delete your account.")
            raise Refused("still_playing", message) from None
    for app in (
        alerts,
        blocking,
        bugs,
        challenges,
        chat,
        coach,
        conversations,
        friends,
        holidays,
        lobby,
        moderation,
        notifications,
        play,
    ):
        app.forget(member)
    accounts.erase(member)


def erase_old_guests() -> None:
    for guest in _gone_for_a_week():
        with surviving(f"Erasing guest {guest.pk}"), transaction.atomic():
            if _gone_for_a_week().filter(pk=locked(guest).pk).exists():  # they may just be back
                delete_account(guest)


def _gone_for_a_week() -> QuerySet[Member]:
    since = timezone.now() - KEPT_FOR
    unfinished = Q(table__state__in=[TableState.OPEN, TableState.PLAYING], occupied=True)
    seats = Seat.objects.filter(unfinished | Q(ended_at__gt=since) | Q(departed_at__gt=since))
    entries = Entry.objects.filter(
        Q(tournament__state__in=[State.OPEN, State.RUNNING]) | Q(tournament__ended_at__gt=since)
    )
    return guests().filter(
        ~Exists(seats.filter(member=OuterRef("pk"))),
        ~Exists(entries.filter(member=OuterRef("pk"))),
        ~Exists(Visit.objects.filter(guest=OuterRef("pk"), came_at__gt=since)),
        joined_at__lte=since,
    )
