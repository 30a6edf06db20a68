"""Who is invited where, and whom one might invite."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Member
from fairtable.friends.queries import friend_ids, muted_or_avoided_by
from fairtable.lobby.models import Interest, Invitation, Rematch
from fairtable.lobby.queries.games import in_a_game
from fairtable.matches.models import Table, TableState
from fairtable.presence.queries import online
from reputation.queries import avoid_list

MOST_SUGGESTED = 6


def invitations_for(guest: Member) -> QuerySet[Invitation]:
    """Those that can still be accepted."""
    return (
        guest.invitations.filter(is_declined=False, table__state=TableState.OPEN)
        .exclude(host__in=muted_or_avoided_by(guest))
        .select_related("table", "host__presence")
        .order_by("-id")
    )


def rematch_of(previous: Table, member: Member) -> Table | None:
    """The new table, while this member can still join it or is playing at it."""
    found = Rematch.objects.filter(previous=previous).filter(
        Q(table__state=TableState.OPEN)
        | Q(table__seats__member=member, table__seats__occupied=True)
    )
    return next((rematch.table for rematch in found.select_related("table")[:1]), None)


def members_to_invite(host: Member, table: Table) -> list[Member]:
    """Members who are online and in no game: friends first, then those who play this one."""
    here = (
        Member.objects.filter(pk__in=online().values("member"), removed_at=None, deleted_at=None)
        .exclude(in_a_game("pk"))
        .exclude(pk__in=table.seats.exclude(member=None).values("member"))
        .exclude(pk__in=table.invitations.values("guest"))
        .exclude(pk__in=table.turned_away)
        .exclude(pk__in=avoid_list(host).values("avoided"))
        .annotate(
            is_friend=Q(pk__in=friend_ids(host)),
            plays_it=Exists(Interest.objects.filter(member=OuterRef("pk"), game=table.game)),
        )
        .select_related("presence")
        .order_by("-is_friend", "-plays_it", "presence__announced", "pk")
    )
    return [member for member in here[:MOST_SUGGESTED] if not member.is_suspended]
