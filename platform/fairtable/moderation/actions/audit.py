from collections.abc import Sequence

from django.utils import translation

from accounts.models import Member
from fairtable.foundation.news import live
from fairtable.moderation.models import AuditEntry, Case, Deed, Sanction
from games.messages import Message, to_json

DESK = "desk"


def record(
    deed: Deed,
    moderator: Member | None,
    *,
    case: Case | None = None,
    sanction: Sanction | None = None,
    member: Member | None = None,
    details: Sequence[Message] = (),
    had_a_part: bool = False,
) -> None:
    """Add an entry to the audit log, and refresh the moderators' open pages."""
    about = sanction or case
    AuditEntry.objects.create(
        deed=deed,
        moderator=moderator,
        member=about.member if about else member,
        case=sanction.case if sanction else case,
        sanction=sanction,
        details=to_json(details),
        had_a_part=had_a_part,
    )
    live.publish(DESK)


def untranslated(label: object) -> Message:
    """To be stored, and read later in each reader's own language."""
    with translation.override(None):
        return Message(str(label))
