from datetime import timedelta

from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import Member
from fairtable.matches.models import Seat, Table, TableState
from fairtable.matches.queries import with_seats
from fairtable.matches.speeds import Speed
from fairtable.presence.models import Status
from fairtable.presence.queries import presence_of

OFFER_COMPUTERS_AFTER = timedelta(seconds=15)
MOST_LISTED = 30


def listed_tables(state: TableState, game: str | None = None) -> list[Table]:
    """The newest public tables, with their seats."""
    tables = with_seats().filter(state=state, private=False).order_by("-created_at")
    return list((tables.filter(game=game) if game else tables)[:MOST_LISTED])


def fitting_tables(member: Member, game: str) -> list[Table]:
    """Where “Play now” may seat a member, best first: a usual speed, and a host who is there."""
    fitting = [
        table
        for table in listed_tables(TableState.OPEN, game)
        if len(table.seats.all()) < table.most_seats
        and table.speed != Speed.CUSTOM
        and any(_is_present_host(table, seat) for seat in table.seats.all())
    ]
    return sorted(fitting, key=lambda t: (t.most_seats - len(t.seats.all()), t.created_at))


def missing_to_start(table: Table, seated: int) -> str | None:
    short = table.about.players[0] - seated
    if short <= 0:
        return None
    return ngettext(
        "The game needs %(count)s more player.", "The game needs %(count)s more players.", short
    ) % {"count": short}


def is_ready(seat: Seat) -> bool:
    if seat.always_ready or seat.member is None:
        return True
    gone = hasattr(seat.member, "presence") and presence_of(seat.member) == Status.OFFLINE
    return not gone and timezone.now() - seat.confirmed_at <= timedelta(
        milliseconds=seat.table.pace.ready_for
    )


def called_back(table: Table) -> list[Seat]:
    """Whose confirmation the start is waiting for."""
    if table.state != TableState.OPEN or table.start_asked_at is None:
        return []
    return [seat for seat in table.seats.all() if not is_ready(seat)]


def _is_present_host(table: Table, seat: Seat) -> bool:
    host = seat.member if seat.member_id == table.administrator_id else None
    return host is not None and presence_of(host) != Status.OFFLINE
