"""Seating a mixed night. Each seating is a round, of whoever is free, and waits for no other."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions.guests import create_guest
from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.play.moving import uptime
from fairtable.tournaments.actions import ending, entering, seating
from fairtable.tournaments.actions.announcing import open_unannounced, season_named
from fairtable.tournaments.actions.editing import organising, require_mixed, require_unfinished
from fairtable.tournaments.actions.menu import Box, put_on_offer
from fairtable.tournaments.actions.organising import moved_on
from fairtable.tournaments.actions.tables import start_the_rest
from fairtable.tournaments.limits import MOST_ENTRANTS, MOST_GAMES, MOST_SEATINGS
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
from fairtable.tournaments.queries.finding import find, require_organiser
from fairtable.tournaments.queries.mixed import Floor
from fairtable.tournaments.queries.scorecard import RoundCard, Scorecard
from fairtable.tournaments.scoring.points import PRESETS
from fairtable.tournaments.seating import mixed
from fairtable.tournaments.seating.values import Seating, people_at

POINTS_AS_AT_A_TABLE_OF = 4


@transaction.atomic
def open_night(
    night: Tournament, season: str, games: Iterable[str | Box], expected: Iterable[Member | str]
) -> None:
    """Stores `night`, which has its name, organiser and time. Nobody is checked in yet."""
    night.format, night.state, night.started_at = Format.MIXED, State.RUNNING, timezone.now()
    night.table_size = night.least_table_size = POINTS_AS_AT_A_TABLE_OF
    night.points, night.margin_matters = PRESETS["even"](night.table_size), False
    night.season = season_named(season)
    open_unannounced(night, first_round_at=None)
    for game in list(games)[:MOST_GAMES]:
        put_on_offer(night, game)
    for who in list(expected)[:MOST_ENTRANTS]:
        with suppress(Refused):  # the organiser adds that visitor under another name
            member = create_guest(who) if isinstance(who, str) else who
            night.entries.create(member=member)


def add_visitor(organiser: Member, tournament_id: str, name: str) -> Entry:
    """Someone with no account. They play boxed games, and have no place in the season."""
    entering.ENTRIES.spend(organiser.pk)
    with organising(organiser, tournament_id) as tournament:
        require_mixed(tournament)
        return entering.enter(tournament, create_guest(name))


def propose(organiser: Member, tournament_id: str) -> Round:
    """The search holds no lock. What changes meanwhile shows as a fault of the proposal."""
    from fairtable.tournaments.seating import turn_order  # numpy is slow to load

    tournament = find(tournament_id)
    require_organiser(organiser, tournament)
    require_mixed(tournament)
    require_unfinished(tournament)
    entering.ENTRIES.spend(organiser.pk)
    floor = Floor(Scorecard(tournament))
    if len(floor.card.rounds) >= MOST_SEATINGS:
        message = _("A night can have %(most)s seatings.") % {"most": MOST_SEATINGS}
        raise Refused("too_many_seatings", message)
    earlier = (
        floor.card.proposed.row.pk if floor.card.proposed else 0
    )  # so that asking again varies
    seed = f"{tournament.seed}:{len(floor.card.rounds)}:{earlier}"
    if not (tables := seating.searched(len(floor.free), mixed.seated, floor.evening(), seed)):
        raise Refused("too_few_players", _("No game on offer suits those who are here and free."))
    drawn = Seating(tuple(tuple(floor.free[at].pk for at in table.players) for table in tables))
    [drawn] = turn_order.evened([drawn], (each.seating for each in floor.card.rounds), Random(seed))
    with organising(organiser, tournament_id) as tournament:
        tournament.seated_rounds.filter(state=Round.State.PROPOSED).delete()
        has_all_games = tournament.games.filter(pk__in=[g.pk for g in floor.games]).count() == len(
            floor.games
        )
        if tournament.seated_rounds.count() != len(floor.card.rounds) or not has_all_games:
            raise moved_on()
        number = len(floor.card.rounds) + 1
        round = tournament.seated_rounds.create(number=number, begins_at=timezone.now())
        rows = RoundTable.objects.bulk_create(
            RoundTable(round=round, number=own, choice=floor.games[table.game])
            for table, own in zip(tables, _free_numbers(floor), strict=False)
        )
        Place.objects.bulk_create(
            Place(round=round, table=row, entry_id=pk, turn=turn)
            for row, order in zip(rows, drawn.tables, strict=True)
            for turn, pk in enumerate(people_at(order))
        )
        return round


def move(
    organiser: Member,
    tournament_id: str,
    round_id: int,
    entry_id: int,
    *,
    table_id: int | None = None,
    game_id: int | None = None,
) -> None:
    """To a table, to a new table of a game, or with neither out of the proposal."""
    with organising(organiser, tournament_id) as tournament:
        floor, proposed = _proposal(tournament, round_id)
        round = proposed.row
        table = next((each.row for each in proposed.tables if each.row.pk == table_id), None)
        if game := next((each for each in floor.games if each.pk == game_id), None):
            taken = {each.row.number for each in proposed.tables}
            number = next(each for each in _free_numbers(floor) if each not in taken)
            table = round.tables.create(number=number, choice=game)
        is_free = any(entry.pk == entry_id for entry in floor.free)
        if (table_id or game_id) and not (table and is_free):
            raise moved_on()
        round.places.filter(entry=entry_id).delete()
        if table:
            last = max(table.places.values_list("turn", flat=True), default=0)
            round.places.create(table=table, entry_id=entry_id, turn=last + 1)
        round.tables.filter(places=None).delete()
        if not round.tables.exists():
            round.delete()


def publish(organiser: Member, tournament_id: str, round_id: int) -> None:
    now = uptime.now()
    with organising(organiser, tournament_id) as tournament:
        floor, proposed = _proposal(tournament, round_id)
        if faults := list(faults_of(floor, proposed)):
            raise Refused("bad_seating", faults[0])
        for table in proposed.tables:
            for turn, player in enumerate(table.players):
                player.place.turn = turn
        Place.objects.bulk_update([player.place for player in proposed.players], ["turn"])
        seating.publish(tournament, proposed.row, now)
    start_the_rest(tournament_id)


def discard(organiser: Member, tournament_id: str, round_id: int) -> None:
    with organising(organiser, tournament_id) as tournament:
        _proposal(tournament, round_id)[1].row.delete()


def end(organiser: Member, tournament_id: str) -> None:
    with organising(organiser, tournament_id) as tournament:
        require_mixed(tournament)
        if tournament.seated_rounds.filter(state=Round.State.PLAYING).exists():
            raise Refused("still_playing", _("Some tables have no result yet."))
        ending.finish(tournament)


def faults_of(floor: Floor, proposed: RoundCard) -> Iterator[str]:
    """What the organiser must put right before the tables can start."""
    used = Counter[int]()
    for table in proposed.tables:
        game, people = table.played, [player.entry for player in table.players if player.entry]
        assert isinstance(game, NightGame)
        used[game.pk] += 1
        words = {"table": table.row.number, "game": game.game_name}
        words |= {"fewest": game.least_table_size, "most": game.table_size}
        if game not in floor.games:
            yield _("Table %(table)s: %(game)s is no longer on offer.") % words
        elif not game.fewest_people <= len(people) <= game.table_size:
            yield _("Table %(table)s: %(game)s takes %(fewest)s to %(most)s players.") % words
        elif (boxes := floor.boxes_left(game)) is not None and used[game.pk] > boxes:
            yield _("Table %(table)s: no box of %(game)s is free.") % words
        for entry in people:
            words["name"] = entry.member.name
            if entry not in floor.free:
                yield _("Table %(table)s: %(name)s is no longer here.") % words
            elif entry.member.is_guest and not game.is_elsewhere:
                yield _("Table %(table)s: %(name)s has no account to play on this site.") % words


def _proposal(tournament: Tournament, round_id: int) -> tuple[Floor, RoundCard]:
    require_mixed(tournament)
    card = Scorecard(tournament)
    if card.proposed is None or card.proposed.row.pk != round_id:
        raise moved_on()
    return Floor(card), card.proposed


def _free_numbers(floor: Floor) -> Iterator[int]:
    """So that no two tables in the room have one number."""
    taken = {table.row.number for table in floor.in_play}
    return (number for number in count(1) if number not in taken)
