"""Who is to be seated next, and how that differs from what is seated but not yet played."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import combinations

from django.db.models import Q, QuerySet

from fairtable.foundation.prepared import prepared
from fairtable.talk.blocks.queries import pairs_kept_apart
from fairtable.tournaments.limits import MOST_ROUNDS
from fairtable.tournaments.models import Entry, Format, Place, Round, RoundTable, State, Tournament
from fairtable.tournaments.queries.scorecard import RoundCard, Scorecard
from fairtable.tournaments.seating.draw import Draw
from fairtable.tournaments.seating.values import Pair


def next_draw(card: Scorecard) -> Draw:
    tournament, number = card.tournament, len(card.rounds) + 1
    players, levels = _players_and_levels(card)
    if tournament.format == Format.KNOCKOUT:
        is_final = len(players) <= tournament.table_size
    elif is_final := is_final_next(card):
        players = leaders(card, among=players)
    divisions: defaultdict[int, set[int]] = defaultdict(set)
    for pk in players:
        divisions[card.entries[pk].division or 1].add(pk)
    seated = [card.entries[pk] for pk in players]
    is_league = tournament.format == Format.LEAGUE
    until_all_met = tournament.until_all_met and number == 1
    last = MOST_ROUNDS if until_all_met else tournament.rounds
    return Draw(
        number=number,
        players={division: frozenset(entries) for division, entries in divisions.items()},
        sizes=tournament.sizes,
        earlier=[each.seating for each in card.rounds],
        avoiding=kept_apart(seated) | _teammates(seated, tournament.sides),
        seed=tournament.seed,
        levels=levels,
        is_final=is_final,
        last_scheduled=last if is_league else None,
        until_all_met=until_all_met,
        last_round=last if tournament.seats_whoever_is_here and not is_final else None,
        schedule=tournament.schedule,
        sides=tournament.sides,
        pairs=card.pairs,
    )


def is_final_next(card: Scorecard) -> bool:
    """Whether a Swiss has only its final table left."""
    return card.tournament.has_final and len(card.rounds) == card.tournament.rounds


def leaders(card: Scorecard, among: Collection[int]) -> list[int]:
    """As many as a final table seats."""
    return [pk for pk in card.standing_of if pk in among][: card.tournament.table_size]


def is_complete(card: Scorecard) -> bool:
    """Whether the tournament ends with the rounds that it has had."""
    tournament = card.tournament
    if tournament.is_mixed:  # it ends when the organiser says
        return tournament.is_over
    if tournament.format == Format.KNOCKOUT and card.rounds:
        # Partners go on from the same table, and need someone from another to play.
        return len(set(card.going_on.values()) if tournament.sides else card.going_on) < 2
    if sum(entry.can_play for entry in card.entries.values()) < 2:
        return True
    return bool(card.rounds) and len(card.rounds) >= (tournament.rounds or 0) + tournament.has_final


def _players_and_levels(card: Scorecard) -> tuple[list[int], Mapping[int, int] | None]:
    able = [entry for entry in card.entries.values() if entry.can_play]
    here = [entry.pk for entry in able if entry.is_checked_in]
    match card.tournament.format:
        case Format.LEAGUE:
            return [entry.pk for entry in able], None
        case Format.KNOCKOUT if card.rounds:
            return list(card.going_on), card.going_on  # neighbouring tables meet, as in a bracket
        case Format.SWISS if card.rounds:
            points = {pk: card.standing_of[pk].points for pk in here}
            totals = sorted(set(points.values()), reverse=True)
            return here, {pk: totals.index(points[pk]) for pk in here}
    return here, None


def _teammates(entries: Collection[Entry], sides: int) -> frozenset[Pair]:
    """Where there are partners, teammates may well be those."""
    in_teams = sorted((entry.pk, entry.team) for entry in entries if entry.team and not sides)
    pairs = combinations(in_teams, 2)
    return frozenset((one, other) for (one, own), (other, theirs) in pairs if own == theirs)


def kept_apart(entries: Collection[Entry]) -> frozenset[Pair]:
    entry_of = {entry.member_id: entry.pk for entry in entries}
    return frozenset(
        (entry_of[member_id], entry_of[other_id])
        for member_id, other_id in pairs_kept_apart(entry_of)
        if entry_of[member_id] < entry_of[other_id]
    )


def points_digest(card: Scorecard) -> str:
    """Changes when a Swiss's next round would be drawn from other points."""
    if card.tournament.format != Format.SWISS or not card.rounds:
        return ""
    points = sorted((pk, [each.points for each in won]) for pk, won in card.earned.items())
    return sha256(repr(points).encode()).hexdigest()


def unplayed_states(tournament: Tournament) -> list[str]:
    return [RoundTable.State.WAITING, *[RoundTable.State.PLAYING] * tournament.is_elsewhere]


def unplayed_now(tournament: Tournament) -> "Unplayed | None":
    """As `unplayed_in`, but it reads the whole tournament only if a player waits or has a bye."""
    is_drawn = tournament.state == State.RUNNING and not tournament.is_mixed
    if is_drawn and _any_unplayed(tournament.id, unplayed_states(tournament)):
        return unplayed_in(Scorecard(tournament))
    return None


@prepared
def _any_unplayed(tournament_id: str, states: list[str]) -> QuerySet[Place]:
    places = Place.objects.filter(round__tournament=tournament_id).exclude(entry=None)
    is_unplayed = Q(table=None) | Q(table__state__in=states)
    return places.exclude(round__state=Round.State.OVER).filter(is_unplayed)[:1]


def unplayed_in(card: Scorecard) -> "Unplayed | None":
    """None between rounds."""
    if card.tournament.is_mixed:  # its organiser moves people, and nothing is drawn again
        return None
    round = card.proposed or (card.rounds[-1] if card.rounds else None)
    if card.tournament.state == State.RUNNING and round and not round.is_over:
        return Unplayed(card, round)
    return None


class Unplayed:
    """A game that has started, and a table with a result, stay as they are. This is the rest.

    The site cannot see a real table's game start, so that counts as unplayed until its result is
    typed. A player is the id of their entry.
    """

    def __init__(self, card: Scorecard, round: RoundCard) -> None:
        self.card, self.round, self.earlier = card, round, card.before(round.row.number)
        self.is_proposed = round is card.proposed
        states = unplayed_states(card.tournament)
        self.tables = [table for table in round.tables if table.row.state in states]
        self.begun = [table for table in round.tables if table.row.state not in states]
        players = [*round.byes, *(player for table in self.tables for player in table.players)]
        self.seated = {player.id: player for player in players if player.entry}

    @property
    def is_by_right(self) -> bool:
        """Whether its seats are won in earlier rounds."""
        is_knockout = self.card.tournament.format == Format.KNOCKOUT
        return bool(self.earlier.rounds) and (is_knockout or self.round.row.is_final)

    @cached_property
    def draw(self) -> Draw:
        """Of everyone who should be in this part of the round."""
        whole = next_draw(self.earlier)
        if not self.begun:
            return whole
        playing = {pk for table in self.begun for pk in table.people}
        divisions = {number: players - playing for number, players in whole.players.items()}
        if self.is_by_right:
            divisions = {1: self._with_a_seat_left(whole.everyone, playing)}
        players = {number: each for number, each in divisions.items() if each}
        no_plan = replace(whole, last_scheduled=None, until_all_met=False, last_round=None)
        return replace(no_plan, players=players, is_final=False)

    @cached_property
    def gone(self) -> list[int]:
        return sorted(self.seated.keys() - self.draw.everyone)

    @cached_property
    def unseated(self) -> list[int]:
        return sorted(self.draw.everyone - self.seated.keys())

    @property
    def substitutes(self) -> dict[int, int]:
        """Who takes whose seat, where seats are won. Someone from the same table has first call."""
        if not self.is_by_right:
            return {}
        taking: dict[int, int] = {}
        pairs = [(old, new) for old in self.gone for new in self.unseated]
        for old, new in sorted(pairs, key=self._are_from_other_tables):
            if old not in taking and new not in taking.values():
                taking[old] = new
        return taking

    @property
    def has_other_points(self) -> bool:
        """Whether a result has changed since a Swiss round was drawn."""
        drawn_from = self.round.row.drawn_from
        return not self.is_by_right and drawn_from not in ("", points_digest(self.earlier))

    @property
    def is_out_of_date(self) -> bool:
        return bool(self.tables and (self.gone or self.unseated or self.has_other_points))

    @property
    def can_be_redrawn(self) -> bool:
        return self.is_out_of_date and self.draw.is_playable

    @property
    def is_redrawn_unasked(self) -> bool:
        """Real tables are not, since their games may be half played.

        Nor is a round that substitutes put right, or one that a leaver leaves playable.
        """
        if not self.can_be_redrawn or (self.card.tournament.is_elsewhere and not self.is_proposed):
            return False
        vacant = set(self.gone) - self.substitutes.keys()
        if len(self.unseated) > len(self.substitutes) or self.has_other_points:
            return True
        if self.is_proposed:
            return bool(vacant)
        return any(
            len(set(table.people) - vacant) == 1 < len(table.people) for table in self.tables
        )

    def _with_a_seat_left(self, field: set[int], playing: set[int]) -> frozenset[int]:
        """A seat that has been played from is used up, even if it was given to the wrong player."""
        seats = Counter(self._sources.get(pk) for pk in field)
        seats.subtract(self._sources.get(pk) for pk in playing)
        wanted = set()
        for pk in sorted(field - playing, key=lambda pk: (pk not in self.seated, pk)):
            if seats[self._sources.get(pk)] > 0:
                seats[self._sources.get(pk)] -= 1
                wanted.add(pk)
        return frozenset(wanted)

    def _are_from_other_tables(self, pair: tuple[int, int]) -> bool:
        return self._sources.get(pair[0]) != self._sources.get(pair[1])

    @cached_property
    def _sources(self) -> dict[int, int]:
        """The table in the round before at which each player's seat was won, or 0 for a bye."""
        last = self.earlier.rounds[-1]
        own = {pk: table.row.number for table in last.tables for pk in table.people}
        own |= {player.id: 0 for player in last.byes}
        inherited = {heir: own[pk] for pk in own for heir in self.card.line_of(pk)[1:]}
        return own | inherited | self.earlier.going_on
