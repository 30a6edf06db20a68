"""A table as one viewer sees it, in the lobby's lists and in its waiting room."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Member, Site
from accounts.permissions import Audience
from fairtable.foundation.prepared import prepared
from fairtable.lobby import admission, queries
from fairtable.lobby.actions.companions import why_no_companions
from fairtable.lobby.models import GuestLink, Visit, VoiceCall
from fairtable.lobby.queries import Hour
from fairtable.tables.models import Seat, Table, is_among_people
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import blocked_ids
from games.abilities import abilities_of
from games.contract import About

MOST_IN_FULL = 8  # with more seats, pages draw each of them smaller


class Side(NamedTuple):
    number: int
    seats: list[Seat]
    has_room: bool


@dataclass
class Seating:
    table: Table  # fetched with its seats
    viewer: Member | None

    @property
    def about(self) -> About:
        return self.table.about

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.table.seats.all())

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def free_seats(self) -> range:
        return range(self.table.most_seats - len(self.seats))

    @property
    def sides(self) -> list[Side]:
        count = self.about.sides
        chosen = [[seat for seat in self.seats if seat.side == side] for side in range(count)]
        return [
            Side(number, seats, len(seats) < self.table.most_seats // count)
            for number, seats in enumerate(chosen)
        ]

    @cached_property
    def own_seat(self) -> Seat | None:
        return next((s for s in self.seats if self.viewer and s.member_id == self.viewer.pk), None)

    @property
    def is_administrator(self) -> bool:
        return self.viewer is not None and self.table.administrator_id == self.viewer.pk

    @property
    def administrator(self) -> Member | None:
        people = (seat.member for seat in self.seats if seat.member)
        return next((each for each in people if each.pk == self.table.administrator_id), None)

    @property
    def is_rated(self) -> bool:
        return self.table.rated and is_among_people(self.seats)

    @property
    def game_for_figures(self) -> str:
        """The players' Elo helps only to choose a rated table."""
        return self.table.game if self.is_rated else ""

    @property
    def is_large(self) -> bool:
        return self.table.most_seats > MOST_IN_FULL

    @cached_property
    def visits(self) -> list[Visit]:
        """Of the guests who are at the table now."""
        guests = {seat.member_id for seat in self.seats if seat.is_guests}
        if not guests:
            return []
        here = self.table.visits.filter(guest__in=guests - {*self.table.turned_away})
        return list(here.select_related("guest", "inviter").order_by("id"))

    @property
    def seats_and_visits(self) -> list[tuple[Seat, Visit | None]]:
        visits: dict[int | None, Visit] = {visit.guest_id: visit for visit in self.visits}
        return [(seat, visits.get(seat.member_id)) for seat in self.seats]

    @cached_property
    def may_send_away(self) -> list[Visit]:
        viewer = self.viewer
        return [each for each in self.visits if self.is_administrator or each.inviter == viewer]

    @property
    def guest_link(self) -> GuestLink | None:
        if not (self.own_seat and self._facts.secret):
            return None
        return GuestLink(secret=self._facts.secret, expires_at=self._facts.expires_at)

    @property
    def link(self) -> str:
        """The one to share. That for guests also leads a member to the table."""
        return (self.guest_link or self.table).get_absolute_url()

    @property
    def voice_call(self) -> VoiceCall | None:
        return VoiceCall(link=self._facts.call) if self.own_seat and self._facts.call else None

    @property
    def has_played(self) -> bool:
        return bool(self._facts.has_played)

    @cached_property
    def to_invite(self) -> list[Member]:
        return queries.members_to_invite(self.viewer, self.table) if self.viewer else []

    @property
    def takes_companions(self) -> bool:
        has_room = self.own_seat is not None and self.own_seat.is_members and self.free_seats
        return bool(has_room) and not why_no_companions(self.table)

    @property
    def has_companions(self) -> bool:
        return any(seat.is_companions for seat in self.seats)

    @property
    def has_phases(self) -> bool:
        return self.table.has_rules and abilities_of(self.table.rules).has_phases

    @property
    def missing(self) -> str | None:
        return queries.missing_to_start(self.table, len(self.seats))

    @cached_property
    def called_back(self) -> list[Seat]:
        return queries.called_back(self.table)

    @cached_property
    def blocked_names(self) -> list[str]:
        blocked = blocked_ids(self.viewer) if self.viewer and self._facts.has_blocked else set()
        return [seat.name for seat in self.seats if seat.member_id in blocked]

    @cached_property
    def to_agree_to(self) -> list[str]:
        """Those here whom the viewer has blocked, and has not agreed to play."""
        if not (self.own_seat and self.blocked_names):
            return []
        blocks = queries.unagreed_blocks(self.table)
        return [each.blocked.name for each in blocks if each.member_id == self.own_seat.member_id]

    @cached_property
    def why_not_welcome(self) -> str:
        viewer = self.viewer
        return admission.why_not_welcome(viewer, self.table, Audience.MEMBER) if viewer else ""

    @cached_property
    def seconds_until_offer(self) -> int:
        """How long until the page suggests computer players, if nobody has come by then."""
        wait = self.table.created_at + queries.OFFER_COMPUTERS_AFTER - timezone.now()
        return max(0, ceil(wait.total_seconds()))

    @property
    def is_ignored(self) -> bool:
        return not self.table.private and not self.seconds_until_offer

    @property
    def nobody_came(self) -> bool:
        return len(self.seats) == 1 and self.is_ignored

    @property
    def busiest_hours(self) -> list[Hour]:
        return queries.busiest(queries.games_by_hour(self.table.game))

    @cached_property
    def _facts(self) -> Any:
        return _facts(self.table.id, self.viewer.pk if self.viewer else 0, timezone.now())[0]


@prepared
def _facts(table_id: str, member_id: int, now: datetime) -> QuerySet[Table, Any]:
    """All the small things that a table holds for one member, in one query."""
    link = GuestLink.objects.filter(
        ~Exists(Site.objects.filter(allows_guests=False)),
        table=table_id,
        inviter=member_id,
        expires_at__gt=now,
    )
    played = Seat.objects.filter(member=member_id, table__game=OuterRef("game")).exclude(rank=None)
    facts = {
        "secret": link.values("secret"),
        "expires_at": link.values("expires_at"),
        "call": VoiceCall.objects.filter(table=table_id).values("link"),
        "has_played": Exists(played),
        "has_blocked": Exists(
            Block.objects.filter(member=member_id, blocked__seats__table=table_id)
        ),
    }
    return Table.objects.filter(id=table_id).annotate(**facts).values_list(*facts, named=True)
