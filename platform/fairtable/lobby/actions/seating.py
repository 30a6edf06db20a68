"""Taking and giving up seats. An open table changes under a lock, and all are told afterwards."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions import change_access
from accounts.models import Member
from accounts.permissions import require_right_to_write
from fairtable.foundation.field_refusals import bad
from fairtable.foundation.news import live
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.lobby import admission
from fairtable.lobby.models import Interest, Invitation
from fairtable.lobby.queries import TURN_BASED_AGREEMENT_AWAITED_FOR
from fairtable.notifications.actions import notify_all
from fairtable.notifications.models import Kind
from fairtable.play import actions as play
from fairtable.tables.models import Closure, Driver, Ending, Seat, Table, TableState
from fairtable.tables.queries import find, occupied_seats, players_at
from fairtable.tables.speeds import TURN_BASED_TABLE_WAITS
from games.abilities import abilities_of
from games.contract import About
from games.levels import Level, levels_of
from games.messages import Message, say

LOOK_AGAIN_AFTER = timedelta(seconds=20)


class NotOpen(Refused):
    def __init__(self, table: Table) -> None:
        started = table.state == TableState.PLAYING
        message = _("This game has already started.") if started else _("This table has closed.")
        super().__init__("not_open", message)


def lock(table_id: str) -> Table:
    table = find(table_id, Table.objects.select_for_update(no_key=True))
    if table.state != TableState.OPEN:
        raise NotOpen(table)
    return table


@contextmanager
def editing(table_id: str) -> Iterator[Table]:
    with transaction.atomic():
        table = lock(table_id)
        yield table
        if table.state != TableState.PLAYING:  # a game that began has stored itself
            save(table)


def save(table: Table) -> None:
    table.revision += 1
    table.deadline = next_look_at(table) if table.state == TableState.OPEN else None
    table.save()
    live.publish(live.table_topic(table.id), news={"revision": table.revision})
    announce(table)


def next_look_at(table: Table) -> datetime:
    """A live table is checked for members who have gone. A turn-based one waits much longer."""
    if table.is_turn_based and table.start_asked_at:
        return table.start_asked_at + timedelta(milliseconds=TURN_BASED_AGREEMENT_AWAITED_FOR)
    if table.is_turn_based:
        return table.created_at + timedelta(milliseconds=TURN_BASED_TABLE_WAITS)
    return timezone.now() + LOOK_AGAIN_AFTER


def announce(table: Table) -> None:
    topics = [live.member_topic(member_id) for member_id in _concerned(table.id) if member_id]
    live.publish(*topics, *([] if table.private else [live.LOBBY]))


@prepared
def _concerned(table_id: str) -> QuerySet[Seat, int]:
    seated = Seat.objects.filter(table=table_id).order_by().values_list("member", flat=True)
    return seated.union(Invitation.objects.filter(table=table_id).order_by().values_list("guest"))


def require_administrator(member: Member, table: Table) -> None:
    if table.administrator_id != member.pk:
        message = _("Only the table's administrator can do that.")
        raise Refused("not_administrator", message, HTTPStatus.FORBIDDEN)


def leave(member: Member, table_id: str) -> None:
    """Give up a seat, whether or not the game has started."""
    try:
        leave_before_start(member, table_id)
    except NotOpen:
        play.leave(member, table_id)


def leave_before_start(member: Member, table_id: str) -> None:
    """Give up a seat. Refused if the game has just begun, when leaving would cost reputation."""
    with editing(table_id) as table:
        unseat(table, own_seat(member, table))


def withdraw_everywhere(member: Member) -> None:
    """For a member who can no longer play: open seats are freed, and the others become zombies."""
    waiting = occupied_seats(member).filter(table__state=TableState.OPEN)
    for table_id in list(waiting.values_list("table", flat=True)):
        with suppress(Refused):
            leave_before_start(member, table_id)
    play.remove_from_games(member)


def remove_seat(member: Member, table_id: str, seat_id: int) -> None:
    with editing(table_id) as table:
        require_administrator(member, table)
        seat = table.seats.filter(pk=seat_id).first()
        if seat is None:
            raise Refused("no_seat", _("That player has already left the table."))
        news = None
        if seat.member_id and seat.member_id != member.pk:
            table.turned_away = [*table.turned_away, seat.member_id]
            brought_by = table.visits.filter(guest=seat.member_id).values("inviter")
            table.guest_links.filter(inviter__in=brought_by).delete()  # or they could use it again
            news = say(
                "The administrator of a table of %(game)s has taken your seat back.",
                game=table.about.name,
            )
        unseat(table, seat, news)


def own_seat(member: Member, table: Table) -> Seat:
    seat = table.seats.filter(member=member).first()
    if seat is None:
        raise Refused("not_seated", _("You have no seat at this table."), HTTPStatus.FORBIDDEN)
    return seat


def seat_member(table: Table, member: Member, *, by_program: bool = False) -> Seat:
    if abilities_of(table.rules).has_typed_moves:  # whoever may not write could not play
        require_right_to_write(member)
    seat = table.seats.create(member=member, always_ready=by_program)
    Interest.objects.bulk_create([Interest(member=member, game=table.game)], ignore_conflicts=True)
    table.invitations.filter(guest=member).delete()
    return seat


def seat_computer(table: Table, level: str = Level.NORMAL) -> Seat:
    require_computer_player(table.about)
    require_free_seat(table)
    if level not in list(Level):
        raise bad("level", _("Choose a level: easy, normal or strong."))
    taken = set(table.seats.values_list("computer_number", flat=True))
    number = min(set(range(1, table.most_seats + 1)) - taken)
    return table.seats.create(
        computer_number=number,
        # A game with one level plays at that, whichever was asked for.
        computer_level=str(level if level in levels_of(table.rules) else Level.NORMAL),
        driver=Driver.COMPUTER,
        always_ready=True,
    )


def require_computer_player(about: About) -> None:
    if not about.has_computer_player:
        message = _("%(game)s has no computer player.") % {"game": about.name}
        raise Refused("no_computer", message, HTTPStatus.BAD_REQUEST)


def unseat(table: Table, seat: Seat, why: Message | None = None) -> None:
    """`why` is for a member who did not ask to go."""
    seat.delete()
    table.start_asked_at = None
    if seat.member_id is None:
        return
    table.seats.filter(holder=seat.member_id).delete()
    admission.SEATS_GIVEN_UP.note(seat.member_id)
    live.publish(live.member_topic(seat.member_id))
    _shut_out_guests([seat])
    if why:
        notify_all([seat.member_id], Kind.TABLE_NEWS, why, table.get_absolute_url())
    heir = table.seats.filter(member__is_guest=False).order_by("id").first()
    if heir is None:
        close(table)
    elif table.administrator_id == seat.member_id:
        table.administrator_id = heir.member_id


def _shut_out_guests(seats: Iterable[Seat]) -> None:
    """With no seat they may not see the table, so their sockets must check again."""
    for seat in seats:
        if seat.member and seat.is_guests:
            transaction.on_commit(partial(change_access, seat.member), robust=True)


def close(table: Table, closure: Closure = Closure.DESERTED) -> None:
    if closure == Closure.WITHDRAWN:
        news = say(
            "Your table has closed: the owner has withdrawn %(game)s.", game=table.about.name
        )
    else:
        news = say("Your table of %(game)s has closed, as it never filled.", game=table.about.name)
    notify_all(players_at(table), Kind.TABLE_NEWS, news, table.get_absolute_url())
    announce(table)  # while it still knows who sat there
    table.closure = closure
    _shut_out_guests(table.seats.select_related("member"))
    table.seats.all().delete()
    table.invitations.all().delete()
    table.state, table.ending = TableState.ABANDONED, Ending.NEVER_STARTED
    table.administrator, table.ended_at = None, timezone.now()


def free_seats(table: Table) -> int:
    return table.most_seats - table.seats.count()


def require_free_seat(table: Table) -> None:
    if free_seats(table) <= 0:
        raise Refused("full", _("Every seat at this table is taken."))
