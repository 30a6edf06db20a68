"""A mixed night: its games, which of them each player would play, and its seatings.

Each seating is a round, of whoever is free, and waits for no other.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.joining import create_guest
from accounts.models import Member
from fairtable.foundation.field_refusals import bad, checked_name
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions import TableRequest
from fairtable.lobby.actions.opening import require_within
from fairtable.lobby.queries import offered_game
from fairtable.play.moving import uptime
from fairtable.play_log.limits import MOST_PLAYERS
from fairtable.play_log.spellings import key_of
from fairtable.tournaments import limits
from fairtable.tournaments.actions import ending, entering, seating
from fairtable.tournaments.actions.announcing import open_entries, season_named, set_game
from fairtable.tournaments.actions.editing import (
    moved_on,
    organising,
    require_mixed,
    require_unfinished,
)
from fairtable.tournaments.actions.entrants import changing_field
from fairtable.tournaments.actions.running import changing
from fairtable.tournaments.actions.tables import start_the_rest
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
from fairtable.tournaments.queries.finding import entry_of, find, require_organiser, table_sizes
from fairtable.tournaments.queries.mixed import Floor
from fairtable.tournaments.queries.scorecard import RoundCard, Scorecard, TableCard
from fairtable.tournaments.scoring import PRESETS
from fairtable.tournaments.seating import mixed
from fairtable.tournaments.seating.values import Seating

POINTS_AS_AT_A_TABLE_OF = 4
USUAL_AT_A_BOX = 4


@dataclass(frozen=True)
class Box:
    name: str
    fewest: int = 2
    most: int = USUAL_AT_A_BOX
    copies: int = 1
    lowest_wins: bool = False


@transaction.atomic
def open_night(
    night: Tournament, season: str, games: Iterable[str | Box], expected: Iterable[Member | str]
) -> None:
    """Stores `night`, which has its name, organiser and time. Nobody is checked in yet."""
    night.format, night.state, night.started_at = Format.MIXED, State.RUNNING, timezone.now()
    night.table_size = night.least_table_size = POINTS_AS_AT_A_TABLE_OF
    night.points, night.margin_matters = PRESETS["even"](night.table_size), False
    night.season = season_named(season)
    open_entries(night)
    for game in list(games)[: limits.MOST_GAMES]:
        _put_on_offer(night, game)
    for who in list(expected)[: limits.MOST_ENTRANTS]:
        with suppress(Refused):  # the organiser adds that visitor under another name
            member = create_guest(who) if isinstance(who, str) else who
            night.entries.create(member=member)


def offer(member: Member, tournament_id: str, game: str | Box) -> NightGame:
    """A game of this site by its key, or a box. Offering one again changes it."""
    with organising(member, tournament_id) as tournament:
        require_mixed(tournament)
        return _put_on_offer(tournament, game)


def take_off_offer(member: Member, tournament_id: str, game_id: int) -> None:
    """Tables that are playing it play on."""
    with organising(member, tournament_id) as tournament:
        tournament.games.filter(pk=game_id).update(is_offered=False)
        tournament.games.filter(pk=game_id, tables=None).delete()


def mark(
    member: Member, tournament_id: str, games: Collection[int], *, by_program: bool = False
) -> None:
    """It also enters the member, and checks them in."""
    entering.ENTRIES.spend(member.pk)
    with changing(tournament_id, entering=member) as tournament:
        require_mixed(tournament)
        _mark(tournament, entering.enter_if_open(tournament, member, by_program=by_program), games)


def mark_for(organiser: Member, tournament_id: str, entry_id: int, games: Collection[int]) -> None:
    """For someone who is here with no phone, such as a visitor."""
    with changing_field(organiser, tournament_id) as tournament:
        require_mixed(tournament)
        entry = entry_of(tournament, entry_id)
        entry.needs_to_confirm = entry.needs_to_confirm or not entry.is_checked_in
        entry.is_checked_in = True
        _mark(tournament, entry, games)


def add_visitor(organiser: Member, tournament_id: str, name: str) -> Entry:
    """Someone with no account. They play boxed games, and have no place in the season."""
    entering.ENTRIES.spend(organiser.pk)
    with organising(organiser, tournament_id) as tournament:
        require_mixed(tournament)
        return entering.enter(tournament, create_guest(name))


def propose(organiser: Member, tournament_id: str) -> Round:
    """The search holds no lock. What changes meanwhile shows as a fault of the proposal."""
    from fairtable.tournaments.seating import turn_order  # numpy is slow to load

    night = own_night(organiser, tournament_id)
    require_unfinished(night)
    entering.ENTRIES.spend(organiser.pk)
    floor = Floor(card := Scorecard(night))
    if (seated := len(card.rounds)) >= limits.MOST_SEATINGS:
        message = _("A night can have %(most)s seatings.") % {"most": limits.MOST_SEATINGS}
        raise Refused("too_many_seatings", message)
    # With the proposal before it, so that asking again varies.
    seed = f"{night.seed}:{seated}:{card.proposed.row.pk if card.proposed else 0}"
    if not (tables := seating.searched(len(floor.free), mixed.seated, floor.evening(), seed)):
        raise Refused("too_few_players", _("No game on offer suits those who are here and free."))
    drawn = Seating(tuple(tuple(floor.free[at].pk for at in table.players) for table in tables))
    [drawn] = turn_order.evened([drawn], (each.seating for each in card.rounds), Random(seed))
    with organising(organiser, tournament_id) as night:
        night.seated_rounds.filter(state=Round.State.PROPOSED).delete()
        if night.seated_rounds.count() != seated or not {*floor.games} <= {*night.games.all()}:
            raise moved_on()
        round = night.seated_rounds.create(number=seated + 1, begins_at=timezone.now())
        rows = RoundTable.objects.bulk_create(
            RoundTable(round=round, number=own, choice=floor.games[table.game])
            for table, own in zip(tables, _free_numbers(floor.in_play), strict=False)
        )
        seating.fill_tables(round, rows, drawn.tables)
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
            number = next(_free_numbers([*floor.in_play, *proposed.tables]))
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
        if faults := floor.faults():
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


def own_night(organiser: Member, tournament_id: str) -> Tournament:
    night = find(tournament_id)
    require_organiser(organiser, night)
    require_mixed(night)
    return night


def _put_on_offer(night: Tournament, game: str | Box) -> NightGame:
    asked = _in_a_box(game) if isinstance(game, Box) else _on_this_site(game)
    games = {(each.is_elsewhere, key_of(each.game_name)): each.pk for each in night.games.all()}
    asked.tournament, asked.pk = night, games.get((asked.is_elsewhere, key_of(asked.game_name)))
    if asked.pk is None and len(games) >= limits.MOST_GAMES:
        message = _("A night can have %(most)s games.") % {"most": limits.MOST_GAMES}
        raise Refused("too_many_games", message)
    asked.save()
    return asked


def _in_a_box(box: Box) -> NightGame:
    sizes = range(2, MOST_PLAYERS + 1)
    require_within("fewest", _("The fewest players"), box.fewest, sizes)
    require_within("most", _("The most players"), box.most, range(box.fewest, sizes.stop))
    require_within("copies", _("The number of boxes"), box.copies, range(1, limits.MOST_COPIES + 1))
    return NightGame(
        game_name=checked_name("name", box.name, limits.LONGEST_NAME),
        more_is_better=not box.lowest_wins,
        least_table_size=box.fewest,
        usual_table_size=min(box.most, max(USUAL_AT_A_BOX, (box.fewest + box.most) // 2)),
        table_size=box.most,
        copies=box.copies,
    )


def _on_this_site(key: str) -> NightGame:
    """Never rated, since players in one room can see each other's screens."""
    about = offered_game(key).about
    game = NightGame(table_size=max(table_sizes(about), default=0), prefers_computers=True)
    set_game(game, TableRequest(key, 0, rated=False))
    game.usual_table_size = min(game.table_size, max(about.usual_players, game.least_table_size))
    return game


def _mark(tournament: Tournament, entry: Entry, games: Collection[int]) -> None:
    offered = set(tournament.games.filter(is_offered=True).values_list("pk", flat=True))
    if not offered.issuperset(games):
        raise bad("games", _("One of those games is no longer on offer. Please look again."))
    entry.marks = sorted(set(games))
    entry.save()


def _proposal(tournament: Tournament, round_id: int) -> tuple[Floor, RoundCard]:
    require_mixed(tournament)
    card = Scorecard(tournament)
    if card.proposed is None or card.proposed.row.pk != round_id:
        raise moved_on()
    return Floor(card), card.proposed


def _free_numbers(tables: Iterable[TableCard]) -> Iterator[int]:
    """So that no two tables in the room have one number."""
    taken = {table.row.number for table in tables}
    return (number for number in count(1) if number not in taken)
