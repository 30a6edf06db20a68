"""Starting a game, but never on someone who has walked away."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta
from operator import attrgetter

from django.db import transaction
from django.utils import timezone

from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.lobby import admission, queries, sides
from fairtable.lobby.actions.seating import (
    NotOpen,
    announce,
    editing,
    free_seats,
    own_seat,
    require_administrator,
    require_free_seat,
    seat_computer,
    seat_member,
)
from fairtable.lobby.models import Rematch
from fairtable.lobby.queries import (
    seats_yet_to_agree,
    unagreed_blocks,
)
from fairtable.notifications.actions import notify_all
from fairtable.notifications.models import Kind
from fairtable.play import actions as play
from fairtable.play.moving import uptime
from fairtable.tables.models import Origin, Seat, Table, TableState
from fairtable.tables.queries import find, occupied_seats
from fairtable.talk.blocks.models import Agreement
from games.levels import Level
from games.messages import say


def join(
    member: Member, table_id: str, *, by_program: bool = False, side: int | None = None
) -> Table:
    """A member who sits there already is not refused, even if the game has just begun."""
    now = uptime.now()
    try:
        with transaction.atomic():
            admission.require_room_for_another_table(member, besides=table_id)
            with editing(table_id) as table:
                if not table.seats.filter(member=member).exists():
                    require_free_seat(table)
                    admission.require_welcome(member, table)
                    seat_member(table, member, by_program=by_program)
                if side is not None:
                    sides.choose(table, own_seat(member, table), side)
                _begin_slow_game_if_full(table, member, now)
    except NotOpen:
        seat = occupied_seats(member).filter(table=table_id).first()
        if seat is None or side not in (None, seat.side):
            raise
        return seat.table
    return table


def choose_side(member: Member, table_id: str, side: int | None) -> None:
    with editing(table_id) as table:
        sides.choose(table, own_seat(member, table), side)


def add_computer(member: Member, table_id: str, level: str = Level.NORMAL, most: int = 1) -> None:
    """Up to `most` of them: someone may have sat down since the member counted the seats."""
    now = uptime.now()
    with editing(table_id) as table:
        require_administrator(member, table)
        for _each in range(max(1, min(most, free_seats(table)))):  # with none, the first is refused
            seat_computer(table, level)
        _begin_slow_game_if_full(table, member, now)


def start(member: Member, table_id: str) -> Table:
    """The table stays open while members are called back, and starts when the last confirms."""
    now = uptime.now()
    try:
        with editing(table_id) as table:
            require_administrator(member, table)
            _ask_to_start(member, table, now)
    except NotOpen:
        table = find(table_id)
        if not (table.is_turn_based and table.state == TableState.PLAYING):
            raise
        require_administrator(member, table)  # it has started by itself
    return table


def start_with_computers(member: Member, table_id: str, level: str = Level.NORMAL) -> Table:
    now = uptime.now()
    with editing(table_id) as table:
        require_administrator(member, table)
        for _empty in range(free_seats(table)):
            seat_computer(table, level)
        _ask_to_start(member, table, now)
    return table


def start_if_full(last_to_sit: Member, table: Table) -> Table:
    """For a rematch, whose players need nobody's approval."""
    if table.state == TableState.OPEN and not free_seats(table):
        now = uptime.now()
        with suppress(Refused), editing(table.id) as table:
            if not free_seats(table):  # now that it is locked
                _ask_to_start(last_to_sit, table, now)
    return table


def confirm(member: Member, table_id: str) -> Table:
    return agree_to_play(member, table_id, names=())


def agree_to_play(member: Member, table_id: str, names: Collection[str] | None = None) -> Table:
    """With those at the table whom the member has blocked. `names` are the ones they were shown."""
    now = uptime.now()
    with editing(table_id) as table:
        _confirm(member, table)
        Agreement.objects.bulk_create(
            Agreement(block=block, table=table)
            for block in unagreed_blocks(table)
            if block.member_id == member.pk and (names is None or block.blocked.name in names)
        )
        if table.start_asked_at:
            _begin_if_ready(table, member, now)
    return table


def _begin_slow_game_if_full(table: Table, asker: Member, now: int) -> None:
    """It stays open if it must wait for a blocker's answer."""
    if table.is_turn_based and not free_seats(table):
        table.start_asked_at = table.start_asked_at or timezone.now()
        _begin_if_ready(table, asker, now)


def _ask_to_start(member: Member, table: Table, now: int) -> None:
    queries.offered_game(table.game)  # it may have been withdrawn as the table was opening
    if missing := queries.missing_to_start(table, table.seats.count()):
        raise Refused("too_few_players", missing)
    _confirm(member, table)
    table.start_asked_at = timezone.now()
    _begin_if_ready(table, member, now)


def _confirm(member: Member, table: Table) -> None:
    seat = own_seat(member, table)
    seat.confirmed_at = timezone.now()
    seat.save(update_fields=["confirmed_at"])


def _begin_if_ready(table: Table, asker: Member, now: int) -> None:
    others = table.seats.exclude(member=asker).select_related("member__presence")
    undecided = [seat.member_id for seat in seats_yet_to_agree(table) if seat.member_id]
    question = say(
        "Your game of %(game)s is ready, with someone whom you have blocked. "
        "Agree to play, or you will give up your seat, at no cost.",
        game=table.about.name,
    )
    if undecided:
        page, within = table.get_absolute_url(), _time_to_come(table)
        notify_all(undecided, Kind.TABLE_NEWS, question, page, once=True, act_within=within)
    if absent := [seat.pk for seat in others if not queries.is_ready(seat)]:
        # Expire their confirmations, so that they must confirm again and not merely reconnect.
        lapsed = timezone.now() - timedelta(milliseconds=table.pace.ready_for, seconds=1)
        table.seats.filter(pk__in=absent, confirmed_at__gt=lapsed).update(confirmed_at=lapsed)
    if queries.missing_to_start(table, table.seats.count()):  # someone came, or changed side
        table.start_asked_at = None
    elif not absent and not undecided:
        in_order = sides.turn_order(table, rotated_seats(table))
        begin_game(table, now, asker=asker, in_order=in_order)


def begin_game(
    table: Table,
    now: int,
    *,
    asker: Member | None = None,
    in_order: Sequence[Seat] | None = None,
    earlier: play.Earlier | None = None,
) -> None:
    # Stored, so that it stays unrated if the guest becomes a member.
    table.rated &= not table.seats.filter(member__is_guest=True).exists()
    play.begin(table, now, in_order=in_order, earlier=earlier)
    announce(table)
    table.invitations.all().delete()
    asker_id = asker.pk if asker else None
    told = [s.member_id for s in table.seats.all() if s.member_id and s.member_id != asker_id]
    news = say("Your game of %(game)s has started.", game=table.about.name)
    notify_all(
        told, Kind.GAME_STARTED, news, table.get_absolute_url(), act_within=_time_to_come(table)
    )


def _time_to_come(table: Table) -> timedelta | None:
    return None if table.is_turn_based else timedelta(milliseconds=table.pace.call_back_lasts)


def rotated_seats(table: Table) -> list[Seat] | None:
    """A rematch's turn order: whoever went first goes last. None at any other table."""
    if table.origin != Origin.REMATCH:
        return None
    rematch = Rematch.objects.filter(table=table).first()
    earlier = list(rematch.previous.seats.all()) if rematch else []
    player_in = attrgetter("member_id", "computer_number", "companion_name")
    places = {player_in(seat): place for place, seat in enumerate(earlier[1:] + earlier[:1])}
    return sorted(table.seats.all(), key=lambda seat: places.get(player_in(seat), len(places)))
