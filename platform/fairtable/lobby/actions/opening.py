"""A new table: its terms, and the checks on them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.conf import settings
from django.db import transaction
from django.utils.functional import Promise
from django.utils.translation import get_language, get_supported_language_variant
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.queries import site_settings
from fairtable.foundation.field_refusals import bad
from fairtable.lobby import admission, queries
from fairtable.lobby.actions.seating import (
    require_computer_player,
    save,
    seat_computer,
    seat_member,
)
from fairtable.lobby.actions.starting import begin_game
from fairtable.lobby.queries import (
    club_entries,
)
from fairtable.tables.models import Origin, Table
from fairtable.tables.speeds import (
    CONTROLS,
    LONGEST_FIGURE,
    LONGEST_RESERVE,
    LONGEST_TURN,
    TURN_LIMITS,
    Speed,
    TimeControl,
    TurnLimits,
)
from games.contract import About
from games.options import Options
from games.venue import Venue

REPUTATIONS = range(101)
ELOS = range(4001)


@dataclass(frozen=True)
class TableRequest:
    game: str
    seats: int
    speed: str = Speed.NORMAL
    clock: TimeControl | None = None  # the table's own figures, in place of a speed
    rated: bool = True
    private: bool = False
    min_reputation: int | None = None
    min_elo: int | None = None
    max_elo: int | None = None
    pace: TurnLimits | None = None  # a turn-based table's own figures, in place of a speed
    options: Options | None = None  # those that are left out take the club's values
    stand_in: bool | None = None  # None for the club's default
    language: str | None = None  # for a game that uses one; None for that of whoever opens it
    take_backs: bool = False  # an unrated table has them anyway


@transaction.atomic
def open_table(
    member: Member,
    request: TableRequest,
    *,
    by_program: bool = False,
    origin: Origin = Origin.LOBBY,
) -> Table:
    table = checked_table(request, origin)
    admission.require_room_for_another_table(member)
    table.administrator = member
    table.save(force_insert=True)
    seat_member(table, member, by_program=by_program)
    save(table)
    return table


def checked_table(request: TableRequest, origin: Origin) -> Table:
    """Not yet stored. A refusal's code names the field at fault, as in `bad_seats`."""
    game = queries.offered_game(request.game)
    about = game.about
    require_within("seats", _("The number of seats"), request.seats, about.players)
    require_within("min_reputation", _("The least reputation"), request.min_reputation, REPUTATIONS)
    require_within("min_elo", _("The lowest Elo"), request.min_elo, ELOS)
    require_within("max_elo", _("The highest Elo"), request.max_elo, ELOS[request.min_elo :])
    turns = _turn_limits(request)
    if turns and not about.can_be_turn_based:
        message = _("%(game)s can only be played live.") % {"game": about.name}
        raise bad("speed", message)
    if request.stand_in:
        require_computer_player(about)
    control = None if turns else _control(request)
    site = site_settings()
    stands_in = site.has_stand_ins if request.stand_in is None else request.stand_in
    return Table(
        game=about.key,
        rules_version=about.rules_version,
        options=queries.checked_options(about, request.options),
        venue=venue_for(about, request.language).as_json() if about.needs_venue else None,
        most_seats=request.seats,
        speed=Speed.CUSTOM if request.clock or request.pace else request.speed,
        clock=asdict(control) if control else None,
        turn_seconds=turns.turn if turns else None,
        reserve_seconds=turns.reserve if turns else 0,
        rated=request.rated and about.can_be_rated and request.seats > 1 and bool(control or turns),
        private=request.private,
        has_stand_ins=stands_in and about.has_computer_player,
        allows_take_backs=request.take_backs,
        rates_stayers=site.rates_stayers,
        origin=origin,
        min_reputation=None if site.hides_reputation else request.min_reputation,
        min_elo=request.min_elo,
        max_elo=request.max_elo,
    )


def request_for_the_same(table: Table, seats: int) -> TableRequest:
    """A private table on the same terms."""
    is_custom = table.speed == Speed.CUSTOM
    return TableRequest(
        table.game,
        seats,
        speed=table.speed,
        clock=table.control if is_custom else None,
        pace=table.turns if is_custom else None,
        rated=table.rated,
        private=True,
        stand_in=table.has_stand_ins,
        take_backs=table.allows_take_backs,
        options=table.all_options,
        language=table.game_venue.language,
    )


def _turn_limits(request: TableRequest) -> TurnLimits | None:
    pace = request.pace
    if pace is None:
        return None if request.clock else TURN_LIMITS.get(request.speed)
    if request.clock:
        message = _("Give a live clock or a turn-based pace, but not both.")
        raise bad("pace", message)
    turns = range(settings.MIN_CLOCK_SECONDS, LONGEST_TURN + 1)
    require_within("turn", _("The seconds for a turn"), pace.turn, turns)
    require_within("reserve", _("The seconds in reserve"), pace.reserve, range(LONGEST_RESERVE + 1))
    return pace


def _control(request: TableRequest) -> TimeControl | None:
    if clock := request.clock:
        any_length = range(LONGEST_FIGURE + 1)
        long_enough = any_length[settings.MIN_CLOCK_SECONDS :]
        require_within("start", _("The seconds at the start"), clock.start, long_enough)
        require_within("increment", _("The seconds added each turn"), clock.increment, any_length)
        require_within("move", _("The seconds for one move"), clock.move, long_enough)
        require_within("overdraft", _("The seconds of overdraft"), clock.overdraft, long_enough)
        return clock
    if request.speed == Speed.NONE:
        return None
    if request.speed not in CONTROLS:
        message = _(
            "Choose a speed (fast, normal, slow, none, day, three_days or week), "
            "or give the clock's four figures."
        )
        raise bad("speed", message)
    return CONTROLS[Speed(request.speed)]


def require_within(field: str, label: str | Promise, value: int | None, allowed: range) -> None:
    if value is None or value in allowed:
        return
    figures = {"what": label, "least": allowed[0], "most": allowed[-1]}
    if len(allowed) == 1:
        message = _("%(what)s must be %(least)s.")
    elif allowed.step > 1:
        message = _("%(what)s must be one of: %(each)s.")
        figures["each"] = ", ".join(map(str, allowed))
    else:
        message = _("%(what)s must be from %(least)s to %(most)s.")
    raise bad(field, message % figures)


@dataclass(frozen=True)
class ArrangedSeat:
    member: Member | None  # None for a computer player
    by_program: bool = False
    computer_level: str = "normal"


@transaction.atomic
def start_arranged(
    request: TableRequest, seats: Sequence[ArrangedSeat], origin: Origin, now: int
) -> Table:
    """It has no administrator, and begins at once: the caller has made sure that all are ready.

    Read `now` from `uptime.now()` before any transaction begins.
    """
    assert len(seats) == request.seats
    table = checked_table(request, origin)
    table.save(force_insert=True)
    in_order = [
        seat_member(table, seat.member, by_program=seat.by_program)
        if seat.member
        else seat_computer(table, seat.computer_level)
        for seat in seats
    ]
    begin_game(table, now, in_order=in_order)
    return table


def venue_for(about: About, language: str | None) -> Venue:
    """With no language, that of whoever opens the table."""
    codes = [code for code, _name in settings.LANGUAGES]
    if language is None:
        language = get_supported_language_variant(get_language() or settings.LANGUAGE_CODE)
    if language not in codes:
        message = _("Choose one of these languages: %(codes)s.") % {"codes": ", ".join(codes)}
        raise bad("language", message)
    stored = club_entries(about)
    lists = {each.key: tuple(stored.get((each.key, language), ())) for each in about.club_lists}
    return Venue(language, {key: entries for key, entries in lists.items() if entries})
