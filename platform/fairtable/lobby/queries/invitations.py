"""Who is invited where, and whom one might invite."""

from operator import attrgetter
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.prepared import prepared
from fairtable.lobby.models import Interest, Invitation, Rematch
from fairtable.lobby.queries.games import in_a_game
from fairtable.presence.queries import online
from fairtable.tables.models import Origin, Seat, Table, TableState
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import blocked_ids
from fairtable.talk.friends.models import Friendship

MOST_LISTED, MOST_SUGGESTED = 30, 6


def invitations_for(guest: Member) -> QuerySet[Invitation]:
    """Those that can still be accepted: the table has a free seat, and the host is still at it."""
    seats, host = Seat.objects.filter(table=OuterRef("table")).order_by(), OuterRef("host")
    blocks = Block.objects.filter(
        Q(member=guest.pk, blocked=host) | Q(member=host, blocked=guest.pk)
    )
    return Invitation.objects.filter(
        Exists(seats.filter(member=host)),
        ~Exists(blocks),
        guest=guest.pk,
        is_declined=False,
        table__state=TableState.OPEN,
        table__most_seats__gt=seats.values("table").annotate(count=Count("pk")).values("count"),
    )


def are_friends(member_id: int, member_field: str) -> Exists:
    other = OuterRef(member_field)
    pair = Q(asker=member_id, asked=other) | Q(asker=other, asked=member_id)
    return Exists(Friendship.objects.filter(pair, state=Friendship.State.ACCEPTED))


def rematch_of(previous: Table, member: Member) -> Table | None:
    """The new table, while this member can still join it or is playing at it."""
    return next((rematch.table for rematch in _rematches(previous.id, member.pk)), None)


@prepared
def _rematches(previous: str, member: int) -> QuerySet[Rematch]:
    is_playing = Q(table__seats__member=member, table__seats__occupied=True)
    found = Rematch.objects.filter(Q(table__state=TableState.OPEN) | is_playing, previous=previous)
    return found.select_related("table")[:1]


def why_no_rematch(previous: Table, member: Member, again: Table | None = None) -> str | None:
    """Only what the member could know anyway: another's block is never the reason."""
    others = [s.member for s in previous.seats.all() if s.member and s.member_id != member.pk]
    if any(other.deleted_at or other.is_suspended for other in others):
        return _("One of this game's players can no longer play here.")
    if others and blocked_ids(member) & {other.pk for other in others}:
        return _("You have blocked one of this game's players.")
    if again and again.invitations.filter(is_declined=True).exclude(guest=member).exists():
        return _("One of this game's players has declined a rematch.")
    return None


def rotated_seats(table: Table) -> list[Seat] | None:
    """A rematch's turn order: whoever went first goes last. None at any other table."""
    if table.origin != Origin.REMATCH:
        return None
    rematch = Rematch.objects.filter(table=table).first()
    earlier = list(rematch.previous.seats.all()) if rematch else []
    player_in = attrgetter("member_id", "computer_number", "companion_name")
    places = {player_in(seat): place for place, seat in enumerate(earlier[1:] + earlier[:1])}
    return sorted(table.seats.all(), key=lambda seat: places.get(player_in(seat), len(places)))


def members_to_invite(host: Member, table: Table) -> list[Member]:
    """Those invited, then those online and in no game: friends first, then the game's players."""
    found: list[Any] = _invited_or_free(host.pk, table.id, table.game, table.turned_away)
    free = [member for member in found if not (member.is_invited or member.is_suspended)]
    return [member for member in found if member.is_invited] + free[:MOST_SUGGESTED]


@prepared
def _invited_or_free(host: int, table: str, game: str, turned_away: list[int]) -> QuerySet[Member]:
    invitations, member = Invitation.objects.filter(table=table), OuterRef("member")
    free = online().filter(
        ~in_a_game("member"),
        ~Q(member__pk__in=turned_away),
        ~Exists(Seat.objects.filter(table=table, member=member)),
        ~Exists(Block.objects.filter(member=host, blocked=member)),
        member__removed_at=None,
        member__deleted_at=None,
    )
    their_own = invitations.filter(guest=OuterRef("pk"))
    return (
        Member.with_guests.filter(pk__in=free.values("member").union(invitations.values("guest")))
        .annotate(
            is_invited=Exists(their_own),
            has_declined=Exists(their_own.filter(is_declined=True)),
            is_friend=are_friends(host, "pk"),
            plays_it=Exists(Interest.objects.filter(member=OuterRef("pk"), game=game)),
        )
        .select_related("presence")
        .order_by("-is_invited", "-is_friend", "-plays_it", "presence__announced", "pk")
    )[:MOST_LISTED]
