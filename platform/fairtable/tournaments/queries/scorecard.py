"""A whole tournament, read in a fixed number of queries, and what follows from its results."""

from collections import defaultdict
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from django.db.models import QuerySet

from fairtable.foundation.prepared import prepared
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
from fairtable.tournaments.scoring import (
    BEHIND_EVERYONE,
    Earned,
    Finish,
    Standing,
    TeamStanding,
    bye,
    earned_at,
    standings,
    team_standings,
)
from fairtable.tournaments.seating.values import Pair, Seating, places_going_on


@dataclass(eq=False)
class Player:
    place: Place
    entry: Entry | None
    computer: int = 0  # its number, if there is no entry
    side: int | None = None  # in a game with partners
    earned: Earned | None = None  # once the table is over
    has_cheated: bool = False

    @property
    def id(self) -> int:
        """That of the entry, or 0 for a computer player."""
        return self.place.entry_id or 0

    @property
    def name(self) -> str:
        return self.entry.member.name if self.entry else computer_name(self.computer)

    @property
    def rank(self) -> int:
        return (self.earned and self.earned.rank) or BEHIND_EVERYONE

    @property
    def finish(self) -> Finish:
        at = self.place
        return Finish(at.entry_id, at.rank, at.score, at.has_left, self.has_cheated, self.side)


@dataclass(eq=False)
class TableCard:
    row: RoundTable
    played: NightGame | Tournament  # whichever has its game's terms
    players: list[Player] = field(default_factory=list)  # in turn order, then the absent

    def seat(self, place: Place, entry: Entry | None) -> None:
        computer = 1 + sum(player.entry is None for player in self.players)
        side = self.played.side_of(place.turn) if self.played.sides else None
        self.players.append(Player(place, entry, computer, side))

    @property
    def is_over(self) -> bool:
        return self.row.state == RoundTable.State.OVER

    @property
    def people(self) -> list[int]:
        return [player.id for player in self.players if player.entry]

    @property
    def has_scores(self) -> bool:
        return any(player.place.score is not None for player in self.players)

    @property
    def by_rank(self) -> list[Player]:
        return sorted(self.players, key=lambda player: (player.rank, player.side or 0))

    @property
    def division(self) -> int:
        return next((p.entry.division or 1 for p in self.players if p.entry), 1)


@dataclass(eq=False)
class RoundCard:
    row: Round
    tables: list[TableCard] = field(default_factory=list)
    byes: list[Player] = field(default_factory=list)

    @property
    def is_over(self) -> bool:
        return self.row.state == Round.State.OVER

    @property
    def players(self) -> list[Player]:
        """Without the computer players."""
        return [*self.byes, *(p for table in self.tables for p in table.players if p.entry)]

    @property
    def seating(self) -> Seating:
        tables = (
            tuple(player.place.entry_id for player in table.players if not player.place.is_absent)
            for table in self.tables
        )
        return Seating(tuple(tables), tuple(player.id for player in self.byes))


class Scorecard:
    """In seatings and standings, a player is the id of their entry."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # Read from the inside out, so that a round seated meanwhile leaves no place without a row.
        places = _places(tournament.id)
        has_games = tournament.is_mixed or not tournament.is_elsewhere
        rows = _tables(tournament.id, has_games)
        tables = {row.pk: TableCard(row, row.choice or tournament) for row in rows}
        rounds = {row.pk: RoundCard(row) for row in _rounds(tournament.id)}
        self.entries = {entry.pk: entry for entry in entries_in(tournament.id)}
        for place in places:
            entry = self.entries.get(place.entry_id or 0)
            # A proposed round may have been drawn again, or an entry taken back, since it was read.
            if place.round_id not in rounds or (place.entry_id and entry is None):
                continue
            if place.table_id is None:
                rounds[place.round_id].byes.append(Player(place, entry))
            elif place.table_id in tables:
                tables[place.table_id].seat(place, entry)
        for table in (table for table in tables.values() if table.players):
            rounds[table.row.round_id].tables.append(table)
        seated = [card for card in rounds.values() if card.tables or card.byes]
        self.rounds = [card for card in seated if card.row.state != Round.State.PROPOSED]
        self.proposed = next((c for c in seated if c.row.state == Round.State.PROPOSED), None)
        self._score(set(_cheats(tournament.id) if has_games else ()))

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
        earned: dict[int, list[Earned]] = {}
        for player in (player for card in self.rounds for player in card.players):
            if player.earned:
                earned.setdefault(player.id, []).append(player.earned)
        return earned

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
    def seated(self) -> set[int]:
        """In any round."""
        return {player.id for card in self.rounds for player in card.players}

    @cached_property
    def standings(self) -> dict[int, list[Standing]]:
        """Of whoever has been seated or still may be, by division. Until the start, in one."""
        tournament, divisions = self.tournament, defaultdict[int, list[int]](list)
        takes_more = not self.rounds or (
            tournament.state == State.RUNNING and tournament.format != Format.KNOCKOUT
        )
        for pk, entry in self.entries.items():
            if pk in self.seated or (takes_more and entry.status == Entry.Status.ENTERED):
                divisions[entry.division or 1 if tournament.started_at else 1].append(pk)
        return {division: self._ranked(players) for division, players in sorted(divisions.items())}

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {each.player: each for ranked in self.standings.values() for each in ranked}

    @cached_property
    def teams(self) -> list[TeamStanding]:
        return team_standings((self.entries[pk].team, own) for pk, own in self.standing_of.items())

    @cached_property
    def forfeited(self) -> set[int]:
        """Who has no result from a final, or from their last game in a knockout."""
        if self.tournament.rules_version == 1:
            return set()
        return {
            pk
            for pk, (card, player) in self._last_deciding.items()
            if (player.earned.rank is None if player.earned else card.is_over)
        } - self.going_on.keys()

    @cached_property
    def rank_by_points(self) -> dict[int, int]:
        return {each.player: each.rank for each in standings(self.entries, self.earned)}

    @cached_property
    def going_on(self) -> dict[int, int]:
        """Who has gone on from a knockout's latest round, with the number of their table."""
        latest = self.rounds[-1] if self.rounds else None
        if self.tournament.format != Format.KNOCKOUT or latest is None or latest.row.is_final:
            return {}
        holders = {pk: self.line_of(pk)[-1] for pk in self.entries}
        holders = {pk: holder for pk, holder in holders.items() if self.entries[holder].can_play}
        while True:
            through = {player.id: 0 for player in latest.byes if player.id in holders}
            for table in latest.tables:
                through |= {player.id: table.row.number for player in self._best(table, holders)}
            # A substitute who also goes on by their own result leaves a place for the next best.
            owners = {holders[pk]: pk for pk in sorted(through, key=lambda pk: holders[pk] == pk)}
            if len(owners) == len(through):
                return {holders[pk]: number for pk, number in through.items()}
            for pk in through.keys() - owners.values():
                del holders[pk]

    @cached_property
    def most_going_on(self) -> int:
        latest, wanted = self.rounds[-1], self.tournament.going_on or 1
        people = [len(table.people) for table in latest.tables]
        return self.tournament.sizes.enough_going_on(people, len(latest.byes), wanted)

    def gone_on_from(self, round: RoundCard) -> Collection[int]:
        """Who went on from that round of a knockout."""
        for following in self.rounds[round.row.number :]:
            return {player.id for player in following.players}
        return self.going_on

    def line_of(self, entry_id: int) -> list[int]:
        """The entry, and then each substitute who took over its place."""
        line = [entry_id]
        while successor := self.entries[line[-1]].replaced_by_id:
            line.append(successor)
        return line

    def _best(self, table: TableCard, available: Collection[int]) -> list[Player]:
        """Who goes on from a table. A tie goes to the better standing, and then the later turn.

        A player who left the game, or is no longer available, makes room for the next best.
        """

        def merit(player: Player) -> tuple[int, int, int]:
            turn = table.played.side_of(player.place.turn)
            return player.rank, self.rank_by_points[player.id], -turn

        ranked = (p for p in table.players if p.id in available and p.rank != BEHIND_EVERYONE)
        stayed = sorted((player for player in ranked if not player.place.has_left), key=merit)
        sides = {p.id if p.side is None else p.side for p in table.players if p.entry}
        if not stayed or (len(sides) == 1 and stayed[0].rank != 1):  # beaten by computer players
            return []
        if table.played.sides:
            return [player for player in stayed if player.side == stayed[0].side]
        return stayed[: places_going_on(len(table.people), self.most_going_on)]

    def _ranked(self, players: list[int]) -> list[Standing]:
        """Whoever has forfeited ranks behind the first three of the others."""
        stages: dict[int, tuple[int, ...]] = {
            pk: (card.row.number, -player.rank if player.earned else 0)
            for pk, (card, player) in self._last_deciding.items()
        }
        stages |= dict.fromkeys(self.going_on, (len(self.rounds) + 1, 0))
        rank = partial(standings, earned=self.earned, best_results=self.tournament.best_results)
        if self.forfeited:
            others = rank([pk for pk in players if pk not in self.forfeited], stages=stages)
            ahead = {each.player for each in others if each.rank <= TROPHIES}
            stages = {pk: (pk in ahead, *stages.get(pk, ())) for pk in players}
        ranked = rank(players, stages=stages)
        # Partners who are level take up one place, so that the second pair is second.
        ranks = {each.player: each.rank for each in ranked}
        level = [ranks[one] for one, other in self.pairs if ranks.get(one, 0) == ranks.get(other)]
        return [replace(s, rank=s.rank - sum(each < s.rank for each in level)) for s in ranked]

    @cached_property
    def _last_deciding(self) -> dict[int, tuple[RoundCard, Player]]:
        """Each player's last game in a knockout, or their final."""
        is_knockout = self.tournament.format == Format.KNOCKOUT
        deciding = (card for card in self.rounds if is_knockout or card.row.is_final)
        return {player.id: (card, player) for card in deciding for player in card.players}

    def _score(self, cheats: Collection[tuple[str, int]]) -> None:
        scoring = self.tournament.scoring
        for card in self.rounds:
            over = [table for table in card.tables if table.is_over]
            for player in card.byes:
                player.earned = bye(scoring, card.is_over, round_has_result=bool(over))
            for table in over:
                for player in table.players:
                    member_id = player.entry.member_id if player.entry else None
                    player.has_cheated = (table.row.game_id, member_id) in cheats
                earned = earned_at(tuple(player.finish for player in table.players), scoring)
                for player, result in zip(table.players, earned, strict=True):
                    player.earned = result


@prepared
def _places(tournament_id: str) -> QuerySet[Place]:
    return Place.objects.filter(round__tournament=tournament_id)


@prepared
def _tables(tournament_id: str, with_games: bool) -> QuerySet[RoundTable]:
    tables = RoundTable.objects.filter(round__tournament=tournament_id)
    if with_games:
        return tables.select_related("game", "choice").defer("game__timing", "game__latest_lines")
    return tables


@prepared
def _rounds(tournament_id: str) -> QuerySet[Round]:
    return Round.objects.filter(tournament=tournament_id)


@prepared
def entries_in(tournament_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(tournament=tournament_id).select_related("member__presence")


@prepared
def _cheats(tournament_id: str) -> QuerySet[Voiding, tuple[str, int]]:
    voidings = Voiding.objects.filter(table__round_table__round__tournament=tournament_id)
    return voidings.values_list("table", "cheat")
