"""What members are told of a tournament, and what its page records."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from fairtable.notifications.actions import notify_all, take_back_all
from fairtable.notifications.models import Kind
from fairtable.tournaments.models import Entry, Tournament
from games.messages import Message, say, to_json


def tell(
    tournament: Tournament,
    entries: Iterable[Entry],
    message: Message,
    kind: Kind = Kind.TOURNAMENT,
    sender: Member | None = None,
    *,
    act_by: datetime | None = None,
    once: bool = False,
) -> None:
    """`act_by` is a deadline, which mail and push must beat."""
    if members := [entry.member_id for entry in entries]:
        news = say("%(tournament)s: %(news)s", tournament=tournament.name, news=message)
        url, left = tournament.get_absolute_url(), act_by - timezone.now() if act_by else None
        notify_all(members, kind, news, url, sender=sender, once=once, act_within=left)


def call_off(tournament: Tournament, entries: Iterable[Entry]) -> None:
    """Takes back reminders and seatings that are unread, and are not true any more."""
    if members := [entry.member_id for entry in entries]:
        url = tournament.get_absolute_url()
        take_back_all(Q(member__in=members, kind=Kind.TOURNAMENT_ROUND, url=url, is_read=False))


def tell_everyone(tournament: Tournament, message: Message, sender: Member | None = None) -> None:
    entries = tournament.entries.exclude(status=Entry.Status.WITHDRAWN)
    tell(tournament, entries.exclude(member=sender), message, sender=sender)


def tell_organiser(tournament: Tournament, message: Message, by: datetime | None = None) -> None:
    organiser = [Entry(member_id=tournament.organiser_id)]
    tell(tournament, organiser, message, Kind.TOURNAMENT_ROUND, act_by=by)


def note(tournament: Tournament, author: Member | None, message: Message, **about: Any) -> None:
    tournament.notes.create(author=author, message=to_json(message), **about)
