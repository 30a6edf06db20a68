"""Who may write to other members, and what. The chat and the bug board ask the same."""

import unicodedata
from http import HTTPStatus

from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.core.refused import Refused

# Control characters, and halves of a character, which no database or page can hold.
UNWRITABLE = {"Cc", "Cs"}
INVISIBLE = {"Cc", "Cf", "Zl", "Zp", "Zs"}


def require_voice(member: Member) -> None:
    """Reads the member again: a socket's copy may be older than a sanction."""
    require_unsanctioned(Member.objects.get(pk=member.pk))


def require_unsanctioned(member: Member) -> None:
    require(None if member.deleted_at else member, Audience.MEMBER)
    if member.is_muted and member.muted_until:
        message = _(
            "A moderator has muted you. You can write again in %(time)s. "
            "Your notifications say why, and how to appeal."
        )
        raise Refused(
            "muted", message % {"time": timeuntil(member.muted_until)}, HTTPStatus.FORBIDDEN
        )


def checked(text: str, longest: int) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        message = _("Write at most %(most)s characters. This has %(length)s.")
        raise _bad("too_long", message % {"most": longest, "length": len(text)})
    categories = {unicodedata.category(letter) for letter in text if letter not in "\n\t"}
    if categories <= INVISIBLE:
        raise _bad("empty", _("Write something first."))
    if categories & UNWRITABLE:
        raise _bad("bad_text", _("The text holds a control character that cannot be shown."))
    return text


def _bad(code: str, message: str) -> Refused:
    return Refused(code, message, HTTPStatus.BAD_REQUEST)
