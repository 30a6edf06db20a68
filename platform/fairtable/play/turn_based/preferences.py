"""How a member wants their moves to be made: confirmed first, and by the site when forced."""

from django.db import transaction

from accounts.actions import locked, locked_unless_deleted
from accounts.models import Member
from fairtable.play.models import Confirming, MovePreferences
from fairtable.play.moving import uptime
from fairtable.play.moving.changes import change_own_seats, hold_turn_based_games
from fairtable.play.state.draft import Draft
from fairtable.tables.events import GameStarted
from fairtable.tables.models import Seat, Table


def preferences_of(member: Member) -> MovePreferences:
    return MovePreferences.objects.filter(member=member).first() or MovePreferences(member=member)


def confirms_moves(member: Member, table: Table) -> bool:
    chosen = preferences_of(member).confirming
    return chosen == Confirming.ALWAYS or (chosen == Confirming.TURN_BASED and table.is_turn_based)


def change_preferences(member: Member, *, confirming: str, lets_site_move: bool) -> None:
    now = uptime.now()
    with transaction.atomic():
        tables = hold_turn_based_games(locked_unless_deleted(member))
        chosen = {"confirming": confirming, "lets_site_move": lets_site_move}
        MovePreferences.objects.update_or_create(member=member, defaults=chosen)
        _tell_tables(member, tables, now)


def tell_new_game(event: GameStarted) -> None:
    now = uptime.now()
    seats = Seat.objects.filter(table=event.table_id, table__turn_seconds__isnull=False)
    wanting = MovePreferences.objects.filter(member__in=seats.values("member"), lets_site_move=True)
    for member_id in list(wanting.values_list("member", flat=True)):
        with transaction.atomic():
            _tell_tables(locked(Member(pk=member_id)), [event.table_id], now)


def _tell_tables(member: Member, table_ids: list[str], now: int) -> None:
    """The referee reads nothing but the table's row, so each game keeps a copy."""
    lets_site_move = preferences_of(member).lets_site_move

    def edit(draft: Draft, seat: int) -> None:
        if draft.seat(seat).lets_site_move != lets_site_move:
            draft.set_seat_unseen(seat, lets_site_move=lets_site_move)

    change_own_seats(member.pk, table_ids, edit, now)
