"""What an open table still needs before its game can start."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import Member
from fairtable.foundation.milliseconds import DAY
from fairtable.lobby import sides
from fairtable.presence.models import Status
from fairtable.presence.queries import presence_of
from fairtable.tables.models import Seat, Table, TableState
from fairtable.tables.queries import live_seats
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import unagreed_at

OFFER_COMPUTERS_AFTER = timedelta(seconds=15)
# Going from one page to the next also closes a socket, for a moment.
GONE_AFTER_LEAVING = timedelta(seconds=3)
TURN_BASED_AGREEMENT_AWAITED_FOR = DAY  # a live table waits as long as for a call back


def missing_to_start(table: Table, seated: int) -> str | None:
    least = max(seated, sides.fewest_players(table) if table.about.sides else 0)
    short = next((size for size in table.about.players if size >= least), seated) - seated
    if short <= 0:
        return None
    return ngettext(
        "The game needs %(count)s more player.", "The game needs %(count)s more players.", short
    ) % {"count": short}


def is_ready(seat: Seat) -> bool:
    if seat.always_ready or seat.member is None or seat.table.is_turn_based:
        return True
    is_fresh = timezone.now() - seat.confirmed_at <= timedelta(
        milliseconds=seat.table.pace.ready_for
    )
    return is_fresh and not _has_gone_since(seat.member, seat.confirmed_at)


def _has_gone_since(member: Member, agreed_at: datetime) -> bool:
    """They have signed out, closed the site, dropped offline, or begun another live game."""
    if member.access_changed_at and member.access_changed_at > agreed_at:
        return True
    if presence := getattr(member, "presence", None):
        if presence_of(member) == Status.OFFLINE:
            return True
        if presence.left_at and agreed_at < presence.left_at <= timezone.now() - GONE_AFTER_LEAVING:
            return True
    return live_seats().filter(member=member, table__started_at__gte=agreed_at).exists()


def called_back(table: Table) -> list[Seat]:
    """Whose confirmation the start is waiting for."""
    if table.state != TableState.OPEN or table.start_asked_at is None:
        return []
    undecided = seats_yet_to_agree(table)
    return [seat for seat in table.seats.all() if seat in undecided or not is_ready(seat)]


def unagreed_blocks(table: Table) -> list[Block]:
    """Whoever has blocked another at the table must agree to play them."""
    return unagreed_at(table.id, [seat.member_id for seat in table.seats.all() if seat.member_id])


def seats_yet_to_agree(table: Table) -> list[Seat]:
    blockers = {block.member_id for block in unagreed_blocks(table)}
    return [seat for seat in table.seats.all() if seat.member_id in blockers] if blockers else []
