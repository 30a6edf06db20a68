"""All that a moderator needs to judge a case, in a fixed number of queries.

Of a game it reads only the public log. The copied chat can hold a game's secrets, so a moderator
who plays in that game must wait for its end to read it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.moderation import addresses, evidence
from fairtable.moderation.models import Case, Exhibit, Outcome, Report, Sanction
from fairtable.moderation.queries import lists, recusal
from fairtable.reviews import queries as reviews
from fairtable.reviews.models import Review
from fairtable.tables.log import LogLine, whole_log
from fairtable.tables.models import Seat, Table, is_among_people
from fairtable.tables.moves import moves_at
from fairtable.tables.queries import with_seats
from reputation import conduct
from reputation import queries as reputation
from reputation.models import LedgerEntry

MOST_EXHIBITS = 200
LATEST_SANCTIONS = 10
LATEST_OF_THE_LEDGER = 10
LATEST_GAMES = 20
COSTLIEST_SHOWN = 5


@dataclass(frozen=True)
class GameLog:
    table: Table
    entries: Sequence[LogLine]
    seat: int | None  # the accused's
    reported_moves: set[int]
    usual_ms: int | None  # the median of their moves
    longest_ms: int | None


@dataclass(frozen=True)
class MoveCost:
    """In points of the chance of winning, out of 100."""

    move: int
    is_reported: bool
    loss: int = 0
    gains: tuple[tuple[str, int], ...] = ()  # by name, the largest first


@dataclass(frozen=True)
class MoveCosts:
    moves: tuple[MoveCost, ...] = ()
    why_none: str = ""


@dataclass
class Dossier:
    case: Case
    reader: Member
    chosen_table: str = ""

    @property
    def member(self) -> Member:
        return self.case.member

    @property
    def inviters(self) -> list[Member]:
        """Of a guest."""
        hosts = Member.objects.filter(pk__in=self.member.visits.values("inviter"))
        return list(hosts.select_related("presence").order_by("name"))

    @cached_property
    def sanctioned_guests(self) -> int:
        sanctioned = Q(guest__sanctions__isnull=False, guest__sanctions__reversed_at=None)
        return self.member.visits_hosted.filter(sanctioned).values("guest").distinct().count()

    @cached_property
    def _filed(self) -> list[Exhibit]:
        return list(
            self.case.exhibits().select_related("report__reporter__presence")[:MOST_EXHIBITS]
        )

    @cached_property
    def withheld(self) -> list[Exhibit]:
        tables = {table.pk: table for table in self.tables}
        return [
            exhibit
            for exhibit in self._filed
            if (table := tables.get(exhibit.table_id or ""))
            and recusal.could_help_to_win(self.reader, table, exhibit.report, self.member)
        ]

    @cached_property
    def exhibits(self) -> list[Exhibit]:
        for exhibit in self.withheld:
            exhibit.text, exhibit.quotes, exhibit.findings = "", [], []
        return self._filed

    @cached_property
    def exhibit_ids(self) -> list[int]:
        return list(self.case.exhibits().values_list("pk", flat=True))

    @property
    def exhibit_count(self) -> int:
        return len(self.exhibit_ids)

    @cached_property
    def reports(self) -> list[tuple[Report, list[Exhibit], object]]:
        """Each with its parts, and with how the reporter's earlier reports ended."""
        parts: dict[Report, list[Exhibit]] = defaultdict(list)
        for exhibit in self.exhibits:
            parts[exhibit.report].append(exhibit)
        earlier = Report.objects.filter(
            reporter__in=[report.reporter_id for report in parts if report.reporter_id],
            case__decided_at__isnull=False,
        ).exclude(case=self.case)
        counted = earlier.values("reporter").annotate(
            decided=Count("id"), upheld=Count("id", filter=lists.UPHELD)
        )
        record = {row["reporter"]: row for row in counted}
        return [(each, parts[each], record.get(each.reporter_id or 0)) for each in parts]

    @property
    def likely_rule(self) -> str:
        named = Counter(exhibit.reason for exhibit in self.exhibits)
        return max(
            named, key=lambda key: (conduct.CONDUCT[key].severity, named[key]), default="other"
        )

    @cached_property
    def conversations(self) -> list[tuple[str, list[dict[str, Any]]]]:
        """The quotes by room, each with its author. What several reports quote is shown once."""
        quotes = {(q["room"], q["id"]): q for each in self.exhibits for q in each.quotes}
        authors = Member.with_guests.in_bulk({quote["author"] for quote in quotes.values()})
        rooms = defaultdict(list)
        for (room, _id), quote in sorted(quotes.items()):
            is_reported = evidence.key_of(quote) in self.reported_words
            rooms[room].append(
                quote | {"author": authors[quote["author"]], "reported": is_reported}
            )
        return list(rooms.items())

    @cached_property
    def reported_words(self) -> dict[str, evidence.Quote]:
        return evidence.reported_in(self.exhibits)

    @property
    def pictures(self) -> list[str]:
        return [evidence.as_address(each.avatar) for each in self.exhibits if each.avatar]

    @cached_property
    def tables(self) -> list[Table]:
        """The games in evidence, the latest first. Today's challenge would spoil the reader's."""
        ids = {table for each in self._filed for table in (each.table_id, *each.games)}
        begun = with_seats().filter(pk__in=ids, started_at__isnull=False).order_by("-started_at")
        return [table for table in begun if not table.is_sealed]

    @cached_property
    def log(self) -> GameLog | None:
        if not self.tables:
            return None
        table = next((t for t in self.tables if t.pk == self.chosen_table), self.tables[0])
        seat = next((s.number for s in table.seats.all() if s.member_id == self.member.pk), None)
        entries = whole_log(table)
        # A move that took no time at all was a zombie's, made for them after they had gone.
        times = sorted(e.took_ms for e in entries if e.seat == seat and e.took_ms)
        moves = {each.move for each in self.exhibits if each.table_id == table.pk and each.move}
        usual, longest = (times[len(times) // 2], times[-1]) if times else (None, None)
        return GameLog(table, entries, seat, moves, usual, longest)

    @cached_property
    def costs(self) -> MoveCosts | None:
        log = self.log
        if log is None or log.seat is None or not any(e.is_about_moves for e in self.exhibits):
            return None
        return _move_costs(log.table, log.seat, log.reported_moves)

    @cached_property
    def voidable(self) -> list[Table]:
        """The rated games in evidence that are over, then the member's latest."""
        played = Seat.objects.filter(member=self.member, ended_at__isnull=False, table__rated=True)
        latest = played.order_by("-ended_at").values_list("table", flat=True)[:LATEST_GAMES]
        others = with_seats().filter(pk__in=list(latest)).order_by("-ended_at")
        return [
            table
            for table in dict.fromkeys([*self.tables, *others])
            if table.is_over
            and table.rated
            and self.member.pk in {seat.member_id for seat in table.seats.all()}
            and is_among_people(table.seats.all())
        ]

    @cached_property
    def earlier_sanctions(self) -> list[Sanction]:
        earlier = lists.sanctions().filter(member=self.member).exclude(case=self.case)
        return list(earlier[:LATEST_SANCTIONS])

    @cached_property
    def dismissed_cases(self) -> int:
        return self.member.cases.filter(outcome=Outcome.DISMISSED).exclude(pk=self.case.pk).count()

    @cached_property
    def ledger(self) -> list[LedgerEntry]:
        return list(reputation.ledger(self.member)[:LATEST_OF_THE_LEDGER])

    @cached_property
    def addresses_and_links(self) -> tuple[list[addresses.Whereabouts], list[addresses.Link]]:
        return addresses.addresses_and_links(self.member)

    @property
    def standing(self) -> object:
        return reputation.reputation_of(self.member)


def _move_costs(table: Table, seat: int, reported: Collection[int]) -> MoveCosts:
    """The reported moves, and then the costliest others. The table comes with its seats."""
    if not table.is_over:
        return MoveCosts(why_none=_("The game is reviewed once it is over."))
    costs = reviews.costs(table.pk)
    if costs is None:
        if Review.objects.filter(table=table).exists():
            return MoveCosts(why_none=_("The review is being worked out. Reload in a minute."))
        return MoveCosts(
            why_none=reviews.why_not_reviewable(table) or _("This game has no review.")
        )
    standing = moves_at(table).filter(version__in=reported).values_list("version", flat=True)
    reported = [*map(table.number_at, standing)]
    names = [each.name for each in table.seats.all()]
    own = {cost.version + 1: cost for cost in costs if cost.seat == seat}
    costliest = sorted(own.keys() - set(reported), key=lambda move: -own[move].loss)

    def described(move: int) -> MoveCost:
        if move not in own:
            return MoveCost(move, is_reported=True)
        gains = [
            (name, round(100 * gain)) for name, gain in zip(names, own[move].gains, strict=True)
        ]
        gainers = sorted((each for each in gains if each[1] > 0), key=lambda each: -each[1])
        return MoveCost(move, move in reported, round(100 * own[move].loss), tuple(gainers))

    moves = tuple(map(described, [*sorted(reported), *costliest[:COSTLIEST_SHOWN]]))
    return MoveCosts(moves, "" if moves else _("The review found no costly move of theirs."))
