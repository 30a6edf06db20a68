"""What each measure does, and how it is undone. The caller holds the lock on the member.

Measures may overlap. So a member's standing is always worked out from all that are in force.
"""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import actions as members
from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.moderation.actions.hiding import hidden_by_sanctions, set_quotes_hidden
from fairtable.moderation.address_filter import address_filter
from fairtable.moderation.models import LASTING, Kind, Measure
from fairtable.ratings import actions as ratings
from reputation import actions as reputation
from reputation.models import LedgerEntry


def impose(wanted: Collection[Measure], member: Member | None) -> None:
    # Ratings are locked all at once, and before any reputation, as when a game ends.
    if member and (tables := _tables(wanted)):
        ratings.void_games(member, tables)
    for measure in wanted:
        _impose(measure, member)


def lift(ending: Collection[Measure], member: Member | None) -> None:
    Measure.objects.filter(pk__in=[each.pk for each in ending]).update(lifted_at=timezone.now())
    if member and (tables := _tables(ending) - _tables(Measure.objects.against(member, Kind.VOID))):
        ratings.restore_games(member, tables)
    for measure in ending:
        _undo(measure, member)


def _tables(some: Iterable[Measure]) -> set[str]:
    return {measure.table_id for measure in some if measure.table_id}


def _impose(measure: Measure, member: Member | None) -> None:
    if member is None or measure.kind in LASTING:
        measure.save()
        _update_standing(measure.kind, member)
    elif measure.kind == Kind.PENALTY:
        entry = reputation.penalise(member, measure.points or 0, measure.sanction.rule)
        measure.receipt = entry.pk
    elif measure.kind == Kind.AVATAR:
        if not member.avatar:
            raise Refused("no_avatar", _("This member has no picture of their own any more."))
        measure.receipt = member.avatar.name
        members.remove_avatar(member)
    elif measure.kind == Kind.HIDE:
        set_quotes_hidden(measure.receipt or (), True)
    measure.save()


def _undo(measure: Measure, member: Member | None) -> None:
    if member is None or measure.kind in LASTING:
        _update_standing(measure.kind, member)
    elif measure.kind == Kind.PENALTY:
        reputation.reverse_penalty(LedgerEntry.objects.get(pk=measure.receipt or 0))
    elif measure.kind == Kind.AVATAR and member.removed_avatar.name == measure.receipt:
        members.restore_avatar(member)
    elif measure.kind == Kind.HIDE:
        staying = hidden_by_sanctions(member)
        set_quotes_hidden([each for each in measure.receipt or () if each not in staying], False)


def _update_standing(kind: str, member: Member | None) -> None:
    if member is None or kind == Kind.BLACKLIST:
        transaction.on_commit(address_filter.load)
        return
    in_force = Measure.objects.against(member, kind)
    if kind == Kind.REMOVE:
        (members.remove if in_force.exists() else members.reinstate)(member)
    else:
        until = in_force.aggregate(last=Max("until"))["last"]
        (members.silence if kind == Kind.MUTE else members.suspend)(member, until)
