"""A whole tournament, read in a fixed number of queries, and what follows from its results."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

from fairtable.ratings.models import Voiding
from fairtable.tables.models import computer_name
from fairtable.tournaments.limits import TROPHIES
from fairtable.tournaments.models import (
    Entry,
    Format,
    NightGame,
    Place,
    Round,
    RoundTable,
    State,
    Tournament,
)
from fairtable.tournaments.scoring import knockout, results
from fairtable.tournaments.scoring.results import BEHIND_EVERYONE, Earned, Finish
from fairtable.tournaments.scoring.standings import (
    Standing,
    TeamStanding,
    standings,
    team_standings,
)
from fairtable.tournaments.seating.values import Pair, Seating


@dataclass(eq=False)
class Player:
    place: Place
    entry: Entry | None
    computer: int  # its number, if there is no entry
    earned: Earned | None = None  # once the table is over
    has_cheated: bool = False
    side: int | None = None  # in a game with partners

    @property
    def name(self) -> str:
        return self.entry.member.name if self.entry else computer_name(self.computer)


@dataclass(eq=False)
class TableCard:
    row: RoundTable
    played: NightGame | Tournament  # whichever has its game's terms
    players: list[Player] = field(default_factory=list)  # in turn order, then the absent

    @property
    def is_over(self) -> bool:
        return self.row.state == RoundTable.State.OVER

    @property
    def people(self) -> list[int]:
        return [player.entry.pk for player in self.players if player.entry]

    @property
    def has_scores(self) -> bool:
        return any(player.place.score is not None for player in self.players)

    @property
    def by_rank(self) -> list[Player]:
        return sorted(self.players, key=lambda player: (_rank(player.earned), player.side or 0))

    @property
    def division(self) -> int:
        return next((p.entry.division or 1 for p in self.players if p.entry), 1)


@dataclass(eq=False)
class RoundCard:
    row: Round
    tables: list[TableCard] = field(default_factory=list)
    byes: list[Player] = field(default_factory=list)

    @property
    def players(self) -> Iterator[Player]:
        yield from self.byes
        for table in self.tables:
            yield from table.players

    @property
    def seating(self) -> Seating:
        return Seating(
            tuple(
                tuple(
                    player.place.entry_id for player in table.players if not player.place.is_absent
                )
                for table in self.tables
            ),
            tuple(player.entry.pk for player in self.byes if player.entry),
        )


class Scorecard:
    """In seatings and standings, a player is the id of their entry."""

    def __init__(self, tournament: Tournament, only_table: int | None = None) -> None:
        self.tournament = tournament
        # Read from the inside out, so that a round seated meanwhile leaves no place without a row.
        places = Place.objects.filter(round__tournament=tournament)
        entries = tournament.entries.select_related("member__presence")
        if only_table is not None:
            places = places.filter(table=only_table)
            entries = entries.filter(places__table=only_table)
        tables = RoundTable.objects.filter(pk__in={place.table_id for place in places})
        if tournament.is_mixed or not tournament.is_elsewhere:
            tables = tables.select_related("game", "choice")
            tables = tables.defer("game__timing", "game__latest_lines")
        rows = list(tables)
        rounds = tournament.seated_rounds.filter(pk__in={place.round_id for place in places})
        everything = _arranged(tournament, list(rounds), rows)
        self.entries = {entry.pk: entry for entry in entries}
        self._seat(everything, places)
        self.rounds = [card for card in everything if card.row.state != Round.State.PROPOSED]
        self.proposed = next((c for c in everything if c.row.state == Round.State.PROPOSED), None)
        self._score()

    def before(self, number: int) -> "Scorecard":
        """With the earlier rounds alone, and today's field."""
        earlier = copy(self)
        for name, attribute in vars(Scorecard).items():
            if isinstance(attribute, cached_property):
                vars(earlier).pop(name, None)
        earlier.rounds, earlier.proposed = self.rounds[: number - 1], None
        return earlier

    @cached_property
    def earned(self) -> dict[int, list[Earned]]:
        earned: defaultdict[int, list[Earned]] = defaultdict(list)
        for player in (player for card in self.rounds for player in card.players):
            if player.entry and player.earned:
                earned[player.entry.pk].append(player.earned)
        return dict(earned)

    @cached_property
    def pairs(self) -> frozenset[Pair]:
        """The entries that have named each other as partners."""
        named = {(e.member_id, e.partner_id): pk for pk, e in self.entries.items() if e.partner_id}
        return frozenset(
            (pk, named[other, one])
            for (one, other), pk in named.items()
            if pk < named.get((other, one), 0)
        )

    @cached_property
    def standings(self) -> dict[int, list[Standing]]:
        """By division. Before the start there is only one."""
        is_divided = self.tournament.started_at is not None
        divisions: defaultdict[int, list[int]] = defaultdict(list)
        for entry in self._ranked_entries():
            divisions[entry.division or 1 if is_divided else 1].append(entry.pk)
        return {division: self._ranked(players) for division, players in sorted(divisions.items())}

    @cached_property
    def teams(self) -> list[TeamStanding]:
        ranked = (each for division in self.standings.values() for each in division)
        return team_standings((self.entries[each.player].team, each) for each in ranked)

    @cached_property
    def forfeited(self) -> set[int]:
        """Who has no result from a final, or from their last game in a knockout."""
        if self.tournament.rules_version == 1:
            return set()
        has_none = {
            player.entry.pk: (
                player.earned.rank is None if player.earned else card.row.state == Round.State.OVER
            )
            for card in self._deciding_rounds()
            for player in card.players
            if player.entry
        }
        return {pk for pk, is_missing in has_none.items() if is_missing} - self.going_on.keys()

    @cached_property
    def rank_by_points(self) -> dict[int, int]:
        return {each.player: each.rank for each in standings(self.entries, self.earned)}

    @cached_property
    def going_on(self) -> dict[int, int]:
        """Who has gone on from a knockout's latest round, with the number of their table."""
        if self.tournament.format != Format.KNOCKOUT or not self.rounds:
            return {}
        if self.rounds[-1].row.is_final:
            return {}
        holders = {pk: self.line_of(pk)[-1] for pk in self.entries}
        holders = {pk: holder for pk, holder in holders.items() if self.entries[holder].can_play}
        while True:
            through = self._through(holders)
            # A substitute who also goes on by their own result leaves a place for the next best.
            owners = {holders[pk]: pk for pk in sorted(through, key=lambda pk: holders[pk] == pk)}
            if len(owners) == len(through):
                return {holders[pk]: number for pk, number in through.items()}
            for pk in through.keys() - owners.values():
                del holders[pk]

    @cached_property
    def most_going_on(self) -> int:
        latest = self.rounds[-1]
        people = [sum(bool(player.entry) for player in table.players) for table in latest.tables]
        return knockout.enough_going_on(
            people, len(latest.byes), self.tournament.sizes, self.tournament.going_on or 1
        )

    def gone_on_from(self, round: RoundCard) -> Collection[int]:
        """Who went on from that round of a knockout."""
        for following in self.rounds[round.row.number :]:
            return {player.entry.pk for player in following.players if player.entry}
        return self.going_on

    def line_of(self, entry_id: int) -> list[int]:
        """The entry, and then each substitute who took over its place."""
        line = [entry_id]
        while successor := self.entries[line[-1]].replaced_by_id:
            line.append(successor)
        return line

    def _through(self, available: Collection[int]) -> dict[int, int]:
        latest = self.rounds[-1]
        through = {p.entry.pk: 0 for p in latest.byes if p.entry and p.entry.pk in available}
        for table in latest.tables:
            people = [(p.entry.pk, p.earned) for p in table.players if p.entry and p.earned]
            if self.tournament.sides:
                best = self._winning_side(table, available)
            else:
                best = knockout.going_on(
                    people, self.most_going_on, standing=self.rank_by_points, available=available
                )
            through |= dict.fromkeys(best, table.row.number)
        return through

    def _winning_side(self, table: TableCard, available: Collection[int]) -> list[int]:
        """As for single players, a tie goes to the better standing, and then the later turn."""
        stayed = [
            (p.earned.rank, self.rank_by_points[p.entry.pk], -(p.side or 0), p.entry.pk)
            for p in table.players
            if p.entry and p.entry.pk in available and p.earned
            if p.earned.rank and not p.earned.has_left
        ]
        is_against_computers = len({p.side for p in table.players if p.entry}) == 1
        if not stayed or (is_against_computers and min(stayed)[0] != 1):
            return []
        return [pk for _rank, _standing, side, pk in stayed if side == min(stayed)[2]]

    def _ranked(self, players: list[int]) -> list[Standing]:
        """Whoever has forfeited ranks behind the first three of the others."""
        best, stages = self.tournament.best_results, self._stages()
        if self.forfeited:
            others = [pk for pk in players if pk not in self.forfeited]
            ahead = {
                each.player
                for each in standings(others, self.earned, best_results=best, stages=stages)
                if each.rank <= TROPHIES
            }
            stages = {pk: (pk in ahead, *stages.get(pk, ())) for pk in players}
        ranked = standings(players, self.earned, best_results=best, stages=stages)
        # Partners who are level take up one place, so that the second pair is second.
        ranks = {each.player: each.rank for each in ranked}
        level = [ranks[one] for one, other in self.pairs if ranks.get(one, 0) == ranks.get(other)]
        return [replace(s, rank=s.rank - sum(rank < s.rank for rank in level)) for s in ranked]

    def _deciding_rounds(self) -> list[RoundCard]:
        is_knockout = self.tournament.format == Format.KNOCKOUT
        return [card for card in self.rounds if is_knockout or card.row.is_final]

    def _ranked_entries(self) -> list[Entry]:
        """Whoever has been seated, and those who still may be."""
        seated = {player.place.entry_id for card in self.rounds for player in card.players}
        tournament = self.tournament
        is_expected = not self.rounds or (
            tournament.state == State.RUNNING and tournament.format != Format.KNOCKOUT
        )
        return [
            entry
            for entry in self.entries.values()
            if entry.pk in seated or (is_expected and entry.status == Entry.Status.ENTERED)
        ]

    def _stages(self) -> dict[int, tuple[int, ...]]:
        stages: dict[int, tuple[int, ...]] = {
            player.entry.pk: (card.row.number, -_rank(player.earned) if player.earned else 0)
            for card in self._deciding_rounds()
            for player in card.players
            if player.entry
        }
        return stages | dict.fromkeys(self.going_on, (len(self.rounds) + 1, 0))

    def _seat(self, rounds: list[RoundCard], places: Iterable[Place]) -> None:
        by_id = {card.row.pk: card for card in rounds}
        tables = {table.row.pk: table for card in rounds for table in card.tables}
        for place in places:
            entry = self.entries.get(place.entry_id or 0)
            # A proposed round may have been drawn again, or an entry taken back, since it was read.
            if place.round_id not in by_id or (place.entry_id and entry is None):
                continue
            table = tables.get(place.table_id or 0)
            company = table.players if table else by_id[place.round_id].byes
            computers = sum(player.entry is None for player in company)
            side = table.played.side_of(place.turn) if table and table.played.sides else None
            company.append(Player(place, entry, computers + 1, side=side))

    def _score(self) -> None:
        voidings = Voiding.objects.filter(table__round_table__round__tournament=self.tournament)
        cheats, scoring = set(voidings.values_list("table", "cheat")), self.tournament.scoring
        for card in self.rounds:
            has_result = any(table.is_over for table in card.tables)
            for player in card.byes:
                player.earned = results.bye(scoring, card.row.state == Round.State.OVER, has_result)
            for table in (table for table in card.tables if table.is_over):
                for player in table.players:
                    member_id = player.entry.member_id if player.entry else None
                    player.has_cheated = (table.row.game_id, member_id) in cheats
                earned = results.earned_at(tuple(map(_finish, table.players)), scoring)
                for player, result in zip(table.players, earned, strict=True):
                    player.earned = result


def _arranged(
    tournament: Tournament, rounds: list[Round], tables: list[RoundTable]
) -> list[RoundCard]:
    cards = {row.pk: RoundCard(row) for row in rounds}
    for row in tables:
        if row.round_id in cards:
            cards[row.round_id].tables.append(TableCard(row, row.choice or tournament))
    return list(cards.values())


def _finish(player: Player) -> Finish:
    place = player.place
    return Finish(
        place.entry_id, place.rank, place.score, place.has_left, player.has_cheated, player.side
    )


def _rank(earned: Earned | None) -> int:
    return earned.rank if earned and earned.rank else BEHIND_EVERYONE
