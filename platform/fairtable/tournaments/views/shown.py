"""A tournament or a mixed night, as its pages show it to everyone."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Member
from fairtable.foundation.durations import in_words
from fairtable.tables.models import Seat
from fairtable.tournaments.actions.editing import topic
from fairtable.tournaments.actions.tables import is_ready
from fairtable.tournaments.models import (
    Entry,
    Format,
    NightGame,
    Note,
    RoundTable,
    State,
    Tournament,
)
from fairtable.tournaments.queries import next_round
from fairtable.tournaments.queries.finding import suited_games
from fairtable.tournaments.queries.mixed import Floor
from fairtable.tournaments.queries.scorecard import RoundCard, Scorecard, TableCard
from fairtable.tournaments.queries.ties import Tie, ties_settled_in
from fairtable.tournaments.scoring import Standing, by_place
from games.contract import About
from games.tools.registry import GAMES

SIZES_EXPLAINED = (2, 3, 4, 5)  # at a mixed night
MOST_AWAITED = 5  # tables that a sentence lists


class Row(NamedTuple):
    member: Member
    standing: Standing
    entry: Entry | None = None  # none in a season


class Shown:
    def __init__(self, tournament: Tournament, asked_round: str = "") -> None:
        self.tournament, self.asked_round = tournament, asked_round
        self.card, self.topic = Scorecard(tournament), topic(tournament.id)
        self.entries = list(self.card.entries.values())
        self.entered = [entry for entry in self.entries if entry.status == Entry.Status.ENTERED]
        self.waiting = [entry for entry in self.entries if entry.status == Entry.Status.WAITING]
        self.latest = self.card.rounds[-1] if self.card.rounds else None
        self.next_number = len(self.card.rounds) + 1
        self.is_complete = next_round.is_complete(self.card)
        self.is_final_next = next_round.is_final_next(self.card)

    @property
    def current(self) -> RoundCard | None:
        is_playing = self.latest and not (self.latest.is_over or self.tournament.is_over)
        return self.latest if is_playing else None

    @property
    def in_play(self) -> list[TableCard]:
        """The current round's tables that have no result."""
        return [table for table in self.current.tables if not table.is_over] if self.current else []

    @property
    def chosen(self) -> RoundCard | None:
        """The round whose tables the page shows."""
        asked = (each for each in self.card.rounds if str(each.row.number) == self.asked_round)
        return next(asked, self.latest)

    @property
    def is_between_rounds(self) -> bool:
        return self.tournament.state == State.RUNNING and not (self.current or self.card.proposed)

    @property
    def is_last_round(self) -> bool:
        """Whether the current round is the last that everyone plays in."""
        is_counted = self.current and self.tournament.format != Format.KNOCKOUT
        return bool(is_counted) and len(self.card.rounds) >= (self.tournament.rounds or 0)

    @cached_property
    def unplayed(self) -> next_round.Unplayed | None:
        return next_round.unplayed_in(self.card)

    @property
    def out_of_date(self) -> next_round.Unplayed | None:
        """Real tables whose seating no longer follows from the results and the field."""
        part = self.unplayed if self.current and self.tournament.is_elsewhere else None
        return part if part and part.is_out_of_date else None

    @property
    def unseated(self) -> list[str]:
        return self._names(self.out_of_date.unseated if self.out_of_date else ())

    @property
    def gone(self) -> list[str]:
        return self._names(self.out_of_date.gone if self.out_of_date else ())

    @cached_property
    def awaited(self) -> list[str]:
        """The numbers of the tables that the round still waits for, once they are few."""
        few = min(MOST_AWAITED, len(self.current.tables) - 1) if self.current else 0
        return [str(table.row.number) for table in self.in_play] if len(self.in_play) <= few else []

    @cached_property
    def awaited_since(self) -> dict[int, datetime]:
        """By place: since when a turn-based game has waited for that player's move."""
        if not self.tournament.is_turn_based:
            return {}
        games = {table.row.game_id: table for table in self.in_play}
        seats = Seat.objects.filter(table__in=games.keys() - {None}, awaited_since__isnull=False)
        return {
            player.place.pk: seat.awaited_since
            for seat in seats
            for player in games[seat.table_id].players
            if seat.awaited_since and player.entry and player.entry.member_id == seat.member_id
        }

    @cached_property
    def settled_ties(self) -> list[Tie]:
        return [tie for round in self.card.rounds for tie in ties_settled_in(self.card, round)]

    @property
    def has_live_games(self) -> bool:
        return any(table.played.is_live for table in self.in_play)

    @property
    def can_add_time(self) -> bool:
        has_clocks = not self.tournament.is_elsewhere
        return self.current is not None and (has_clocks or self.current.row.ends_at is not None)

    @property
    def is_overdue(self) -> bool:
        """The time for a round has come, and too few players have."""
        moment = self.tournament.next_round_at
        return moment is not None and moment < timezone.now() - timedelta(seconds=5)

    @cached_property
    def pairs(self) -> list[list[Member]]:
        entries = self.card.entries
        return [[entries[pk].member for pk in pair] for pair in sorted(self.card.pairs)]

    @property
    def team_names(self) -> list[str]:
        return sorted({entry.team for entry in self.entries if entry.team})

    @property
    def is_full(self) -> bool:
        most = self.tournament.most_entrants
        return most is not None and len(self.entered) >= most

    @cached_property
    def expected(self) -> int:
        """How many would be seated if it started now."""
        tournament = self.tournament
        takes_all = tournament.check_in_opens_at or tournament.format == Format.LEAGUE
        here = [e for e in (*self.entered, *self.waiting) if takes_all or e.is_checked_in]
        return min(len(here), max(len(self.entered), tournament.most_entrants or len(here)))

    @property
    def could_do_without_byes(self) -> bool:
        """Whether someone would sit out the next round, for want of a computer player."""
        tournament = self.tournament
        if tournament.is_elsewhere or tournament.prefers_computers:
            return False
        if tournament.sides:
            has_byes = ceil(self.expected / 2) % tournament.sides > 0
        else:
            has_byes = sum(tournament.sizes.split(self.expected)) < self.expected
        can_change = tournament.state == State.OPEN or (
            self.is_between_rounds and tournament.seats_whoever_is_here and not self.is_final_next
        )
        return has_byes and can_change and self.expected > tournament.table_size

    @cached_property
    def unready(self) -> set[int]:
        """The places that live tables are waiting for. At others it would show who has blocked."""
        return {
            player.place.pk
            for table in self.in_play
            if table.row.state == RoundTable.State.WAITING and table.played.is_live
            for player in table.players
            if player.entry and not player.entry.is_program
            if not is_ready(table.played, player.place, player.entry)
        }

    @cached_property
    def gone_on(self) -> set[int]:
        """The places from which a knockout's players went on."""
        if self.tournament.format != Format.KNOCKOUT:
            return set()
        return {
            player.place.pk
            for round in self.card.rounds
            for went_on in [self.card.gone_on_from(round)]
            for player in round.players
            if player.id in went_on
        }

    @cached_property
    def divisions(self) -> dict[int, list[Row]]:
        entries = self.card.entries
        return {
            division: [Row(entries[own.player].member, own, entries[own.player]) for own in ranked]
            for division, ranked in self.card.standings.items()
        }

    @cached_property
    def winners(self) -> list[Member]:
        top_division = next(iter(self.divisions.values()), [])
        first = [row for row in top_division if row.standing.rank == 1 and row.standing.games]
        return [row.member for row in first if row.standing.player not in self.card.forfeited]

    @property
    def has_rounds_to_come(self) -> bool:
        is_planned = self.tournament.state == State.RUNNING and self.tournament.stored_schedule
        return bool(is_planned) and 0 < len(self.card.rounds) < (self.tournament.rounds or 0)

    @property
    def planned(self) -> Iterator[tuple[int, list[list[str]], list[str]]]:
        """The rest of a league's schedule: each round's number, tables and byes."""
        divisions = self.tournament.schedule.values() if self.has_rounds_to_come else ()
        for number in range(self.next_number, (self.tournament.rounds or 0) + 1):
            if seatings := [rounds[number] for rounds in divisions if number in rounds]:
                tables = [self._names(table) for seating in seatings for table in seating.tables]
                byes = self._names(pk for seating in seatings for pk in seating.byes)
                yield number, tables, byes

    @cached_property
    def notes(self) -> list[Note]:
        notes = self.tournament.notes.select_related("author", "subject", "successor")
        return list(notes.order_by("-id"))

    @cached_property
    def corrected(self) -> set[int | None]:
        return {note.table_id for note in self.notes}

    @property
    def points_by_size(self) -> dict[int, list[object]]:
        """At a full table, and at the smaller ones that there may be."""
        tournament = self.tournament
        if tournament.sides:
            return {tournament.table_size: [*tournament.points]}
        used = {len(table.players) for card in self.card.rounds for table in card.tables}
        sizes = used | {tournament.table_size, tournament.table_size - 1}
        possible = sorted(size for size in sizes if size >= tournament.least_table_size)
        return {size: [*by_place(tournament.points, size)] for size in reversed(possible)}

    @property
    def round_limit(self) -> str:
        return in_words(timedelta(seconds=self.tournament.round_seconds or 0))

    @property
    def about(self) -> About | None:
        """None if the game is no longer installed."""
        game = GAMES.get(self.tournament.game_key or "")
        return game.about if game else None

    def _names(self, players: Iterable[int | None]) -> list[str]:
        return [self.card.entries[pk].member.name for pk in players if pk in self.card.entries]


class ShownNight(Shown):
    """Its `latest` round has every table in play, whichever seating that came from."""

    def __init__(self, tournament: Tournament, asked_round: str = "") -> None:
        super().__init__(tournament)
        self.floor = Floor(self.card)
        if in_play := sorted(self.floor.in_play, key=lambda table: table.row.number):
            rounds = [each for each in self.card.rounds if not each.is_over]
            self.latest = RoundCard((rounds or self.card.rounds)[-1].row, in_play)

    @property
    def finished_tables(self) -> list[TableCard]:
        return [table for table in reversed(self.floor.tables) if table.is_over]

    @property
    def points_by_size(self) -> dict[int, list[object]]:
        return {size: [*by_place(self.tournament.points, size)] for size in SIZES_EXPLAINED}

    @cached_property
    def present(self) -> list[tuple[Entry, list[NightGame], bool]]:
        """Everyone who is expected, their marks, and whether they are free."""
        free = set(self.floor.free)
        by_name = sorted(self.entered, key=lambda entry: entry.member.name.casefold())
        here_first = sorted(by_name, key=lambda entry: not entry.is_checked_in)
        return [(entry, self.floor.marks_of(entry), entry in free) for entry in here_first]

    @cached_property
    def menu(self) -> list[tuple[NightGame, int]]:
        """Each game, and how many of those who are here have marked it."""
        here = [entry for entry in self.entered if entry.is_checked_in]
        return [(game, sum(game.pk in e.marks for e in here)) for game in self.floor.games]

    @property
    def not_on_offer(self) -> list[About]:
        offered = {game.game_key for game in self.floor.games}
        return [about for key, about in suited_games().items() if key not in offered]

    @cached_property
    def unmarked(self) -> set[int]:
        """The proposal's places at a game that their player did not mark."""
        return {
            player.place.pk
            for table in (self.card.proposed.tables if self.card.proposed else ())
            for player in table.players
            if player.entry and (marks := self.floor.marks_of(player.entry))
            if table.played not in marks
        }

    @property
    def left_out(self) -> list[Entry]:
        seated = {p.entry for p in self.card.proposed.players} if self.card.proposed else set()
        return [entry for entry in self.floor.free if entry not in seated]


def shown_of(tournament: Tournament, asked_round: str = "") -> Shown:
    return (ShownNight if tournament.is_mixed else Shown)(tournament, asked_round)
