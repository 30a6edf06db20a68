"""Whether one member's words reach another. Private messages and mentions ask only here."""

from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.chat.queries import has_muted
from fairtable.core.refused import Refused


def require_may_write_to(writer: Member, reader: Member) -> None:
    """What the writer may be told. That they are muted is not: see `unheard_by`."""
    named = {"name": reader.name}
    if writer == reader:
        raise Refused("yourself", _("You cannot write to yourself."), HTTPStatus.BAD_REQUEST)
    if reader.deleted_at or reader.removed_at:
        raise Refused("closed", _("The account of %(name)s is closed.") % named, HTTPStatus.GONE)
    if has_muted(writer, reader):
        message = _("You have muted %(name)s, and would not see an answer. Unmute them first.")
        raise Refused("you_muted", message % named, HTTPStatus.FORBIDDEN)


def unheard_by(reader: Member) -> QuerySet[Any, Any]:
    """The ids of those whose words are kept from this reader, without their being told."""
    return reader.mutes.values("muted")


def reaches(writer: Member, reader: Member) -> bool:
    try:
        require_may_write_to(writer, reader)
    except Refused:
        return False
    return not Member.objects.filter(pk=writer.pk, pk__in=unheard_by(reader)).exists()
