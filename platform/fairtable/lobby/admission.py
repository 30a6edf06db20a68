"""Who may sit down where, and the links that let guests."""

from datetime import datetime
from http import HTTPStatus

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions import locked_unless_deleted
from accounts.models import Member
from accounts.permissions import Audience, require
from accounts.queries import site_settings
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.lobby.models import GuestLink
from fairtable.ratings.queries import latest_rating
from fairtable.tables.models import Table, TableState
from fairtable.tables.queries import occupied_seats
from fairtable.talk.blocks.queries import has_blocked
from reputation.queries import latest_reputation

# Limit: Tables at once | {MOST_TABLES_AT_ONCE}
MOST_TABLES_AT_ONCE = 50
# Each join and leave redraws everyone's lobby, so they are limited. A member can always leave: it
# is their next join that is refused.
# Limit: Seats given up before the start | {SEATS_GIVEN_UP} | The next seat is refused
SEATS_GIVEN_UP = Rate(
    "seats_given_up",
    most=200,
    seconds=600,
    refusal=gettext_lazy(
        "You have left %(most)s tables in %(period)s. Wait a little, then sit down."
    ),
)


def require_room_for_another_table(member: Member, besides: str = "") -> None:
    # The lock makes one member's requests take turns, and a sanction's too.
    if locked_unless_deleted(member).is_suspended:
        raise Refused("suspended", _("Your account is suspended."), HTTPStatus.FORBIDDEN)
    SEATS_GIVEN_UP.require_unspent(member.pk)
    elsewhere = set(occupied_seats(member).values_list("table", flat=True)) - {besides}
    if len(elsewhere) >= MOST_TABLES_AT_ONCE:
        message = _("You can sit at %(most)s tables at once. Leave or finish one first.")
        raise Refused("too_many_tables", message % {"most": MOST_TABLES_AT_ONCE})


def require_welcome(member: Member, table: Table) -> None:
    # Only the administrator's blocks count, or anyone could shut a member out by sitting down.
    if member.pk in table.turned_away or has_blocked(table.administrator_id, member.pk):
        # The same words whatever the cause, since a block is private.
        raise Refused("not_for_you", _("This table is not open to you."), HTTPStatus.FORBIDDEN)
    if member.is_guest:  # they have no figures, and a player vouches for them
        require_guests_allowed()
    else:
        _require_reputation(member, table)
        _require_elo(member, table)


def why_not_welcome(member: Member, table: Table, audience: Audience) -> str:
    """For that member's own eyes."""
    try:
        require(member, audience)
        require_welcome(member, table)
    except Refused as refusal:
        return refusal.message
    return ""


def require_guests_allowed() -> None:
    if not site_settings().allows_guests:
        raise Refused("no_guests", _("This site does not take guests."), HTTPStatus.FORBIDDEN)


def _require_reputation(member: Member, table: Table) -> None:
    if not table.min_reputation or site_settings().hides_reputation:
        return
    if (score := latest_reputation(member).score) < table.min_reputation:
        message = _("This table asks for a reputation of %(least)s or more, and yours is %(own)s.")
        figures = {"least": table.min_reputation, "own": score}
        raise Refused("reputation_too_low", message % figures, HTTPStatus.FORBIDDEN)


def _require_elo(member: Member, table: Table) -> None:
    if table.min_elo is None and table.max_elo is None:
        return
    elo = latest_rating(member, table.game).whole_elo
    figures = {"least": table.min_elo, "most": table.max_elo, "own": elo}
    if table.min_elo is not None and elo < table.min_elo:
        message = _("This table asks for an Elo of %(least)s or more, and yours is %(own)s.")
        raise Refused("elo_too_low", message % figures, HTTPStatus.FORBIDDEN)
    if table.max_elo is not None and elo > table.max_elo:
        message = _("This table asks for an Elo of %(most)s or less, and yours is %(own)s.")
        raise Refused("elo_too_high", message % figures, HTTPStatus.FORBIDDEN)


def known_link(secret: str) -> GuestLink:
    """It works only while its member has a seat. Its table may have started, or be full."""
    is_plain = secret.isascii() and secret.isalnum()  # a database would choke on some other texts
    link = next(iter(_working_links(secret, timezone.now())), None) if is_plain else None
    if link is None or link.inviter.is_suspended or link.inviter.is_muted:
        message = _("This link no longer works. Ask whoever invited you for a new one.")
        raise Refused("bad_link", message, HTTPStatus.NOT_FOUND)
    return link


@prepared
def _working_links(secret: str, now: datetime) -> QuerySet[GuestLink]:
    links = GuestLink.objects.select_related("inviter", "table")
    return links.filter(secret=secret, expires_at__gt=now, table__seats__member=F("inviter"))


def usable_link(secret: str) -> GuestLink:
    link = known_link(secret)
    require_guests_allowed()
    if link.table.state != TableState.OPEN:
        raise Refused("not_open", _("This game has already started."))
    return link
