"""Who may sit down where."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.core.refused import Refused
from fairtable.matches.models import Table
from fairtable.matches.queries import occupied_seats

MOST_TABLES_AT_ONCE = 50


def require_room_for_another_table(member: Member) -> None:
    # The lock makes one member's requests take turns, and a sanction's too.
    latest = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    if latest.is_suspended:
        raise Refused("suspended", _("Your account is suspended."), HTTPStatus.FORBIDDEN)
    if occupied_seats(member).count() >= MOST_TABLES_AT_ONCE:
        raise Refused(
            "too_many_tables",
            _("You can sit at %(most)s tables at once. Leave or finish one first.")
            % {"most": MOST_TABLES_AT_ONCE},
            HTTPStatus.TOO_MANY_REQUESTS,
        )


def require_welcome(member: Member, table: Table) -> None:
    if member.pk in table.turned_away:
        raise Refused("not_for_you", _("This table is not open to you."), HTTPStatus.FORBIDDEN)
