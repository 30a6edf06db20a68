"""What each measure does, and how it is undone. The caller holds the lock on the member.

Measures may overlap. So a member's standing is always worked out from all that are in force.
"""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import actions as members
from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.moderation.address_filter import address_filter
from fairtable.moderation.evidence import BUG_BOARD, PRIVATE, TYPED
from fairtable.moderation.models import Kind, Measure
from fairtable.moderation.models.sanctions import LASTING
from fairtable.moderation.queries.words import is_hidden_by_a_click
from fairtable.ratings import actions as ratings
from fairtable.tables import typed_words
from fairtable.tables.models import Seat
from fairtable.tables.moves import standing_moves
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.bugs.models import Post
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat.models import Line
from fairtable.talk.conversations import actions as conversations
from fairtable.talk.conversations.models import Message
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
    if member and (tables := _tables(ending) - _tables(_in_force(member, Kind.VOID))):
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
        _set_hidden(measure.receipt, True)
    measure.save()


def _undo(measure: Measure, member: Member | None) -> None:
    if member is None or measure.kind in LASTING:
        _update_standing(measure.kind, member)
    elif measure.kind == Kind.PENALTY:
        reputation.reverse_penalty(LedgerEntry.objects.get(pk=measure.receipt or 0))
    elif measure.kind == Kind.AVATAR and member.removed_avatar.name == measure.receipt:
        members.restore_avatar(member)
    elif measure.kind == Kind.HIDE:
        others = _in_force(member, Kind.HIDE)
        still_hidden = [words for other in others for words in other.receipt or ()]
        _set_hidden([words for words in measure.receipt or () if words not in still_hidden], False)


def _update_standing(kind: str, member: Member | None) -> None:
    if member is None or kind == Kind.BLACKLIST:
        transaction.on_commit(address_filter.load)
    elif kind == Kind.REMOVE:
        (members.remove if _in_force(member, kind).exists() else members.reinstate)(member)
    else:
        until = _in_force(member, kind).aggregate(last=Max("until"))["last"]
        (members.silence if kind == Kind.MUTE else members.suspend)(member, until)


def _in_force(member: Member, kind: str) -> QuerySet[Measure]:
    return Measure.objects.in_force().filter(sanction__member=member, kind=kind)


def _set_hidden(words: Collection[Any] | None, is_hidden: bool) -> None:
    """Hide or show lines, posts, messages and typed moves, each given as its room and its id."""
    posts = [number for room, number in words or () if room == BUG_BOARD]
    messages = [number for room, number in words or () if room.startswith(PRIVATE)]
    lines = [
        n for room, n in words or () if room != BUG_BOARD and not room.startswith((PRIVATE, TYPED))
    ]
    for room, version in words or ():
        if room.startswith(TYPED):  # all that the seat typed in that game
            table_id = room.removeprefix(TYPED)
            mover = standing_moves().filter(table=table_id, version=version).values("seat")
            seats = Seat.objects.filter(table=table_id, number__in=mover, member__deleted_at=None)
            typed_words.set_hidden(seats, is_hidden)
    for message in Message.objects.filter(pk__in=messages):
        conversations.set_hidden(message, is_hidden)
    for post in Post.objects.filter(pk__in=posts):
        bugs.set_hidden(post, is_hidden or is_hidden_by_a_click(post))
    for line in Line.objects.filter(pk__in=lines):
        chat.set_hidden(line, is_hidden or is_hidden_by_a_click(line))
