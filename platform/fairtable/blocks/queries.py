from collections.abc import Collection

from django.db.models import Q, QuerySet

from accounts.models import Member
from fairtable.blocks.models import Block


def has_blocked(member_id: int | None, other_id: int) -> bool:
    return Block.objects.filter(member=member_id, blocked=other_id).exists()


def blocked_by(member: Member) -> QuerySet[Member]:
    return Member.objects.filter(pk__in=member.blocks.values("blocked"))


def cut_off_from(member: Member, blocks: QuerySet[Block] | None = None) -> Q:
    """Picks the members whom this one has blocked, and those who have blocked them."""
    blockers = (Block.objects.all() if blocks is None else blocks).filter(blocked=member)
    return Q(pk__in=member.blocks.values("blocked")) | Q(pk__in=blockers.values("member"))


def among(member_ids: Collection[int]) -> QuerySet[Block]:
    return Block.objects.filter(member__in=member_ids, blocked__in=member_ids)


def unagreed_at(table_id: str, seated: Collection[int]) -> list[Block]:
    """The blocks that keep this table's game from starting."""
    return list(among(seated).exclude(agreements__table=table_id).select_related("blocked"))
