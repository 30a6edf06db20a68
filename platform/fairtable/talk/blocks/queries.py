"""Who has blocked whom, and so whether one member's words reach another."""

from collections.abc import Collection
from http import HTTPStatus

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.database.locks import hold
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.talk.blocks.models import Block


def has_blocked(member_id: int | None, other_id: int) -> bool:
    return member_id is not None and other_id in _blocked_by(member_id)


def blocked_by(member: Member) -> QuerySet[Member]:
    return Member.with_guests.filter(pk__in=member.blocks.values("blocked"))


def blocked_ids(member: Member) -> set[int]:
    return set(_blocked_by(member.pk))


@prepared
def _blocked_by(member_id: int) -> QuerySet[Block, int]:
    return Block.objects.filter(member=member_id).values_list("blocked", flat=True)


def cut_off_from(member: Member) -> QuerySet[Member]:
    """The members whom this one has blocked, and those who have blocked them."""
    blockers = Block.objects.filter(blocked=member).values("member")
    return Member.with_guests.filter(Q(pk__in=member.blocks.values("blocked")) | Q(pk__in=blockers))


def written_behind_a_block(reader_id: int, written_at: str) -> Q:
    """Picks the rows whose `author` had blocked the reader by the time in the field `written_at`.

    What they wrote earlier stays in sight, or blocking would be a way to escape a report.
    """
    blocks = Block.objects.filter(member=OuterRef("author"), blocked=reader_id)
    return Q(Exists(blocks.filter(since__lte=OuterRef(written_at))))


def among(member_ids: Collection[int]) -> QuerySet[Block]:
    return Block.objects.filter(member__in=member_ids, blocked__in=member_ids)


def pairs_kept_apart(member_ids: Collection[int]) -> set[tuple[int, int]]:
    """The pairs among them in which either has blocked the other, each in both orders."""
    pairs = set(among(member_ids).values_list("member", "blocked"))
    return pairs | {(other, one) for one, other in pairs}


def unagreed_at(table_id: str, seated: Collection[int]) -> list[Block]:
    """The blocks that keep this table's game from starting."""
    return list(among(seated).exclude(agreements__table=table_id).select_related("blocked"))


def require_may_write_to(writer: Member, reader: Member) -> None:
    named = {"name": reader.name}
    if writer == reader:
        raise Refused("yourself", _("You cannot write to yourself."), HTTPStatus.BAD_REQUEST)
    if reader.deleted_at or reader.removed_at:
        raise _closed(reader)
    if has_blocked(writer.pk, reader.pk):
        message = _("You have blocked %(name)s. Unblock them first.")
        raise Refused("you_blocked", message % named, HTTPStatus.FORBIDDEN)
    if has_blocked(reader.pk, writer.pk):
        message = _("%(name)s is not taking messages from you.")
        raise Refused("not_for_you", message % named, HTTPStatus.FORBIDDEN)


def hold_both(writer: Member, reader: Member) -> None:
    """Before something is stored between them: either account may have been deleted meanwhile."""
    for member in hold(Member.objects.filter(pk__in=[writer.pk, reader.pk])):
        if member.deleted_at:
            raise _closed(member)


def reaches(writer: Member, reader: Member) -> bool:
    try:
        require_may_write_to(writer, reader)
    except Refused:
        return False
    return True


def _closed(member: Member) -> Refused:
    message = _("The account of %(name)s is closed.") % {"name": member.name}
    return Refused("closed", message, HTTPStatus.GONE)
