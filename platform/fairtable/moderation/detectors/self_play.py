"""Reads games that have ended, and reports accounts that seem to be played by one person.

Losing often is not enough, even at one address: a child loses often to a parent.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations, islice

from django.db.models import Max
from django.utils import timezone

from accounts.models import Member
from fairtable.moderation import addresses
from fairtable.moderation.actions.reporting import report_finding
from fairtable.moderation.address_filter import load_venues
from fairtable.moderation.models import Detector, Exhibit
from fairtable.tables import history
from fairtable.tables.events import GameEnded
from fairtable.tables.models import WALKED_OUT, Ending, Seat, Table, is_among_people
from fairtable.tables.queries import with_seats
from games.messages import Message, say, to_json

EARLY_PROGRESS = 50
LEAST_THROWN = 3
LEAST_RESCUES = 3
LEAST_ONE_SIDED = 8
ONE_SIDED_SHARE = 0.9
LOOKS_BACK = timedelta(days=30)
LATEST_GAMES = 20


@dataclass(frozen=True)
class Meeting:
    """One rated game of two accounts, as the one that may be profiting sees it."""

    table: Table
    own: Seat
    other: Seat

    @property
    def won(self) -> bool:
        return bool(self.own.rank and self.other.rank and self.own.rank < self.other.rank)

    @property
    def was_thrown(self) -> bool:
        gave_up = self.table.ending == Ending.CONCEDED or self.other.departure in WALKED_OUT
        return self.won and gave_up and self.table.progress < EARLY_PROGRESS

    @property
    def was_rescue(self) -> bool:
        """Whether leaving saved the other account from a loss: those who stay lose no Elo."""
        if self.other.departure not in WALKED_OUT or self.other.departure_order != 1:
            return False
        version = history.departures(self.table)[self.other.number or 0]
        position = next(islice(history.positions(self.table), version, None))
        return self.table.rules.result(position).ranks[self.own.number or 0] > 1


Pattern = tuple[Message, list[Table]] | None


def detect_self_play(event: GameEnded) -> None:
    table = with_seats().get(pk=event.table_id)
    seats = table.seats.all()
    if not (table.rated and is_among_people(seats)):
        return
    load_venues()
    seen = addresses.marks_of({seat.member_id for seat in seats if seat.member_id})
    for one, other in combinations(seats, 2):
        shared = seen[one.member_id or 0] & seen[other.member_id or 0]
        walked_out = one.departure in WALKED_OUT or other.departure in WALKED_OUT
        if one.member and other.member and (shared or walked_out) and not one.is_partner_of(other):
            _examine(table, one.member, other.member, shared)


def _examine(latest: Table, one: Member, other: Member, shared: set[str]) -> None:
    one_way = _meetings_to_judge(latest, one, other)
    other_way = [Meeting(each.table, each.other, each.own) for each in one_way]
    found = [_thrown_games(one_way, other_way)] if shared else []
    for own, rival, meetings in (one, other, one_way), (other, one, other_way):
        found.append(_rescues_of(own, rival, meetings))
        if any(map(addresses.is_device, shared)):
            found.append(_one_sided(own, meetings))
    shown = [pattern for pattern in found if pattern and latest in pattern[1]]
    if not shown:
        return
    findings = to_json([_link(one, other, shared), *(said for said, _games in shown)])
    games = list(dict.fromkeys(table.pk for _said, games in shown for table in games))
    for accused, partner in (one, other), (other, one):
        filed = Exhibit(reason="multi_account", table=latest, games=games, findings=findings)
        report_finding(Detector.SELF_PLAY, accused, f"{latest.pk}:{accused.pk}:{partner.pk}", filed)


def _meetings_to_judge(latest: Table, one: Member, other: Member) -> list[Meeting]:
    """Their games up to this one, leaving out those that a moderator has already ruled on."""
    ruled_on = Exhibit.objects.filter(
        report__case__member=one, report__detector=Detector.SELF_PLAY, table__seats__member=other
    ).aggregate(at=Max("report__case__decided_at"))["at"]
    since: datetime = max(filter(None, [ruled_on, timezone.now() - LOOKS_BACK]))
    played = one.seats.filter(ended_at__gt=since, ended_at__lte=latest.ended_at)
    together = played.filter(table__rated=True, table__seats__member=other).order_by("-ended_at")
    ids = list(together.values_list("table", flat=True)[:LATEST_GAMES])
    meetings = []
    for table in with_seats().filter(pk__in=ids).order_by("ended_at"):
        seats = {seat.member_id: seat for seat in table.seats.all()}
        if is_among_people(table.seats.all()) and not seats[one.pk].is_partner_of(seats[other.pk]):
            meetings.append(Meeting(table, seats[one.pk], seats[other.pk]))
    return meetings


def _thrown_games(one_way: Sequence[Meeting], other_way: Sequence[Meeting]) -> Pattern:
    thrown = [meeting.table for meeting in (*one_way, *other_way) if meeting.was_thrown]
    if len(thrown) < LEAST_THROWN or 2 * len(thrown) <= len(one_way):
        return None
    said = say(
        "In %(thrown)s of their last %(games)s rated games, one gave up before halfway.",
        thrown=len(thrown),
        games=len(one_way),
    )
    return said, thrown


def _rescues_of(own: Member, rival: Member, meetings: Sequence[Meeting]) -> Pattern:
    left = [meeting for meeting in meetings if meeting.other.departure in WALKED_OUT]
    if len(left) < LEAST_RESCUES:
        return None
    rescues = [meeting.table for meeting in left if meeting.was_rescue]
    losses = sum((m.own.rank or 1) > 1 for m in meetings if not m.other.departure)
    # Someone whose line keeps failing also leaves when the other is ahead.
    if len(rescues) < max(LEAST_RESCUES, losses, 3 * (len(left) - len(rescues))):
        return None
    said = say(
        "%(leaver)s left %(games)s games while %(loser)s was losing, which saved them Elo.",
        leaver=rival.name,
        games=len(rescues),
        loser=own.name,
    )
    return said, rescues


def _one_sided(own: Member, meetings: Sequence[Meeting]) -> Pattern:
    won = [meeting.table for meeting in meetings if meeting.won]
    if len(won) < max(LEAST_ONE_SIDED, ONE_SIDED_SHARE * len(meetings)):
        return None
    said = say(
        "%(winner)s won %(won)s of their last %(games)s rated games.",
        winner=own.name,
        won=len(won),
        games=len(meetings),
    )
    return said, won


def _link(one: Member, other: Member, shared: set[str]) -> Message:
    names = [one.name, other.name]
    if any(map(addresses.is_device, shared)):
        return say("%(names)s have used the same browser.", names=names)
    if shared:
        return say("%(names)s have used the same address.", names=names)
    return say("%(names)s are not known to share an address or a browser.", names=names)
