"""Appointing organisers, a member's calendar link, and what a deleted account leaves behind."""

from django.db import transaction
from django.db.models import Q

from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.database.locks import hold
from fairtable.tournaments.actions import entering
from fairtable.tournaments.actions.editing import editing
from fairtable.tournaments.models import (
    CalendarKey,
    Organiser,
    State,
    Tournament,
    new_calendar_secret,
)


def set_organiser(owner: Member, member: Member, is_organiser: bool) -> None:
    require(owner, Audience.OWNER)
    if is_organiser:
        Organiser.objects.get_or_create(member=member)
    else:
        Organiser.objects.filter(member=member).delete()


def renew_calendar_key(member: Member) -> None:
    """Any earlier link stops working."""
    CalendarKey.objects.update_or_create(member=member, defaults={"secret": new_calendar_secret()})


@transaction.atomic
def forget(member: Member) -> None:
    """Results stay, under the anonymous name, so that the others' standings do not change."""
    unfinished = member.tournament_entries.filter(tournament__state__in=[State.OPEN, State.RUNNING])
    entered = sorted(unfinished.values_list("tournament", flat=True))
    # Deleting their chat lines changes a tournament that shows one as its announcement.
    hold(Tournament.objects.filter(Q(id__in=entered) | Q(announcement__author=member)))
    for tournament_id in entered:
        with editing(tournament_id, has_sequel=True) as tournament:
            for entry in tournament.entries.filter(member=member):
                entering.withdraw(tournament, entry)
    Organiser.objects.filter(member=member).delete()
    CalendarKey.objects.filter(member=member).delete()
