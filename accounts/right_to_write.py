"""Whether a member may write in the chat or on the bug board."""

from http import HTTPStatus

from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, require
from accounts.queries import with_id
from fairtable.foundation.refused import Refused


def require_right_to_write(member: Member) -> None:
    """Reads the member again: a socket's copy may be older than a sanction."""
    require_unsanctioned(with_id(member.pk)[0])


def require_unsanctioned(member: Member) -> None:
    require(None if member.deleted_at else member, Audience.MEMBER_OR_GUEST)
    if member.is_muted and member.muted_until:
        message = _(
            "A moderator has muted you. You can write again in %(time)s. "
            "Your notifications say why, and how to appeal."
        )
        if member.is_guest:
            message = _("A moderator has muted you. You can write again in %(time)s.")
        raise Refused(
            "muted", message % {"time": timeuntil(member.muted_until)}, HTTPStatus.FORBIDDEN
        )
