"""The link of a voice call, which a table's administrator gives to its players."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions import locked
from accounts.models import Member
from accounts.permissions import require_unsanctioned
from fairtable.foundation import texts
from fairtable.foundation.field_refusals import bad
from fairtable.lobby.actions.seating import editing, require_administrator
from fairtable.lobby.models import VoiceCall

KEPT_AFTER_THE_GAME = timedelta(days=1)  # for a rematch


@transaction.atomic
def set_voice_call(member: Member, table_id: str, link: str) -> VoiceCall | None:
    """An empty link takes it away."""
    if link := link.strip():
        require_unsanctioned(locked(member))
        link = _checked(link)
    with editing(table_id) as table:
        require_administrator(member, table)
        VoiceCall.objects.filter(table=table).delete()
        return VoiceCall.objects.create(table=table, member=member, link=link) if link else None


def _checked(link: str) -> str:
    link = texts.checked(link if "://" in link else f"https://{link}", VoiceCall.LONGEST_LINK)
    try:
        URLValidator(schemes=["https"])(link)
        # A browser reads a backslash as a slash, and would go to another host than the one shown.
        if not {"@", "\\"} & set(urlsplit(link).netloc) and VoiceCall(link=link).host:
            return link
    except (ValidationError, ValueError):
        pass
    message = _("Paste the call's link alone. It must begin with https://.")
    raise bad("link", message)


def forget_old_voice_calls() -> None:
    VoiceCall.objects.filter(table__ended_at__lt=timezone.now() - KEPT_AFTER_THE_GAME).delete()
