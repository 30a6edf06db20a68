"""What a tournament's page says to one member. Those who are told the same share a drawing."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from accounts.models import Member
from fairtable.talk.blocks.queries import blocked_ids
from fairtable.tournaments.actions.entering import why_closed
from fairtable.tournaments.models import Entry, Format, Round, RoundTable
from fairtable.tournaments.queries.next_round import leaders
from fairtable.tournaments.queries.scorecard import Player, TableCard
from fairtable.tournaments.views.shown import Shown, ShownNight


@dataclass(frozen=True)
class Step:
    """What they should do now. The template has the words for each name."""

    name: str
    can_leave: bool = False
    is_checked_in: bool = False
    is_program: bool = False
    why_closed: str | None = None
    place: int | None = None  # on the waiting list, or in the end
    points: Fraction | None = None
    table: TableCard | None = None
    ready_by: datetime | None = None
    is_warned: bool = False


@dataclass(frozen=True)
class Choices:
    """Of games at a mixed night, and of a partner."""

    marking: str = ""  # the name of the step
    marks: tuple[int, ...] = ()
    may_choose_partner: bool = False
    asking: tuple[Member, ...] = ()  # who has named them, and waits for an answer
    partner: Member | None = None
    is_agreed: bool = False


class Readers:
    """It is asked about every watcher, so it reads the tournament once, and looks each one up."""

    def __init__(self, shown: Shown) -> None:
        self.shown, self.tournament, self.card = shown, shown.tournament, shown.card
        self._entries = {entry.member_id: entry for entry in shown.entries}
        self._seats: dict[int, tuple[Player, TableCard | None, Round]] = {}
        for round in (each for each in self.card.rounds if not each.is_over):
            self._seats |= {p.id: (p, None, round.row) for p in round.byes}
            for table in round.tables:
                self._seats |= {p.id: (p, table, round.row) for p in table.players}

    def step(self, member: Member | None) -> Step:
        entry = self._entry_of(member)
        if self.tournament.is_over:
            row = self.card.standing_of.get(entry.pk) if entry else None
            place, points = (row.rank, row.points) if row else (None, None)
            return Step(self.tournament.state, place=place, points=points)
        if entry and (at_table := self._at_table(entry)):
            return at_table
        is_in = entry is not None and entry.status != Entry.Status.WITHDRAWN
        closed = None if is_in else self._why_closed(entry)
        if isinstance(self.shown, ShownNight):
            name = "sign_in" if member is None else "free" if entry in self._free else "mark"
        elif entry and is_in:
            name = self._between_games(entry)
        else:
            name = "enter" if member else "sign_in"
        return Step(
            "closed" if closed else name,
            can_leave=is_in and name != "out",
            is_checked_in=bool(entry and entry.is_checked_in),
            why_closed=closed,
            place=self.shown.waiting.index(entry) + 1 if entry and name == "waiting" else None,
        )

    def choices(self, member: Member | None, step: Step) -> Choices:
        entry = self._entry_of(member)
        if step.name in ("mark", "free"):
            return Choices(step.name, tuple(entry.marks if entry else ()))
        if not (member and self.tournament.can_change_partners) or self._why_closed(entry):
            return Choices()
        partner_id = entry.partner_id if entry else None
        asking = [each for each in self._naming.get(member.pk, ()) if each.pk != partner_id]
        unwanted = blocked_ids(member) if asking else ()
        named = self._entries.get(partner_id or 0)
        partner = named.member if named else entry.partner if entry else None
        return Choices(
            may_choose_partner=True,
            asking=tuple(each for each in asking if each.pk not in unwanted),
            partner=partner if step.can_leave else None,
            is_agreed=named is not None and named.partner_id == member.pk,
        )

    def team(self, member: Member | None, step: Step) -> str | None:
        """None for someone who cannot choose theirs."""
        entry = self._entry_of(member)
        return entry.team if entry and step.can_leave and entry.pk not in self.card.seated else None

    def _entry_of(self, member: Member | None) -> Entry | None:
        return self._entries.get(member.pk) if member else None

    def _why_closed(self, entry: Entry | None) -> str | None:
        last = self.card.proposed or self.shown.latest
        return why_closed(self.tournament, entry, is_final_seated=bool(last and last.row.is_final))

    def _at_table(self, entry: Entry) -> Step | None:
        if entry.pk not in self._seats:
            return None
        player, table, round = self._seats[entry.pk]
        place = player.place
        if table is None or table.is_over or place.is_absent:
            return None
        if table.row.state == RoundTable.State.PLAYING:
            name = "at_real_table" if table.played.is_elsewhere else "play"
        elif entry.status != Entry.Status.ENTERED:
            return None
        else:
            name = "is_ready" if place.is_ready else "decide" if place.is_warned else "get_ready"
        return Step(
            name,
            can_leave=entry.status != Entry.Status.WITHDRAWN,
            is_program=entry.is_program,
            table=table,
            ready_by=round.ready_by,
            is_warned=place.is_warned,
        )

    def _between_games(self, entry: Entry) -> str:
        shown, seat = self.shown, self._seats.get(entry.pk)
        if self._is_out(entry):
            return "out"
        if self._must_check_in(entry):
            return "check_in"
        if entry.status == Entry.Status.WAITING:
            return "waiting"
        if seat and seat[1] is None:
            return "bye"
        if shown.is_last_round:
            return "last_round"
        if shown.is_final_next:
            return "finalist" if entry.pk in self._finalists else "reserve"
        return "between_rounds" if self.card.rounds else "entered"

    def _is_out(self, entry: Entry) -> bool:
        if self.shown.latest is None:
            return False
        if self.tournament.format == Format.KNOCKOUT:
            return entry.pk not in self.card.going_on
        return self.shown.latest.row.is_final

    def _must_check_in(self, entry: Entry) -> bool:
        if entry.is_checked_in or self.tournament.check_in_opens_at:
            return False
        if self.tournament.has_final or not self.shown.is_last_round:
            return True
        return entry.pk not in self._seats and bool((part := self.shown.unplayed) and part.tables)

    @cached_property
    def _finalists(self) -> list[int]:
        takes_all = self.tournament.check_in_opens_at
        able = (each for each in self.shown.entries if each.can_play)
        return leaders(self.card, {each.pk for each in able if takes_all or each.is_checked_in})

    @cached_property
    def _free(self) -> set[Entry]:
        return set(self.shown.floor.free if isinstance(self.shown, ShownNight) else ())

    @cached_property
    def _naming(self) -> dict[int | None, list[Member]]:
        naming: dict[int | None, list[Member]] = {}
        for entry in (*self.shown.entered, *self.shown.waiting):
            naming.setdefault(entry.partner_id, []).append(entry.member)
        return naming
