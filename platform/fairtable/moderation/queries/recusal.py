"""Who may read a case, and who may decide it."""

from http import HTTPStatus

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, require
from accounts.queries import moderators
from fairtable.core.refused import Refused
from fairtable.matches.models import Seat
from fairtable.moderation.models import Case, Exhibit, Report, Sanction


def has_a_part(moderator: Member) -> Q:
    """Picks the cases in which they are accused, reported someone, or sat at a table."""
    reported = Report.objects.filter(case=OuterRef("pk"), reporter=moderator)
    # As a join, the database would go through all of the moderator's games for each case.
    seated = Seat.objects.filter(table=OuterRef("table"), member=moderator)
    played = Exhibit.objects.filter(Exists(seated), report__case=OuterRef("pk"))
    return Q(member=moderator) | Q(Exists(reported)) | Q(Exists(played))


def colleagues(moderator: Member) -> QuerySet[Member]:
    return moderators().exclude(pk=moderator.pk).exclude(suspended_until__gt=timezone.now())


def require_may_read(moderator: Member, member_id: int | None) -> None:
    if member_id == moderator.pk and colleagues(moderator).exists():
        raise _recused(_("This is about you, so it is for the other moderators."))


def require_may_decide(moderator: Member, matter: Case | Sanction) -> bool:
    """Refuse a moderator who is involved, unless there is no other. Returns whether they are."""
    require(moderator, Audience.MODERATOR)
    case_id = matter.pk if isinstance(matter, Case) else matter.case_id
    if not _is_part(moderator, matter.member_id, case_id):
        return False
    if colleagues(moderator).exists():
        raise _recused(_("You are part of this case, so another moderator must decide it."))
    return True


def require_may_hear(moderator: Member, sanction: Sanction) -> bool:
    """Whoever gave a sanction hears its appeal only if no other moderator is free to."""
    if require_may_decide(moderator, sanction):
        return True
    if sanction.moderator_id != moderator.pk:
        return False
    others = colleagues(moderator)
    if any(not _is_part(other, sanction.member_id, sanction.case_id) for other in others):
        raise _recused(_("You gave this sanction, so another moderator must hear the appeal."))
    return True


def _is_part(moderator: Member, member_id: int | None, case_id: int | None) -> bool:
    return member_id == moderator.pk or (
        case_id is not None and Case.objects.filter(has_a_part(moderator), pk=case_id).exists()
    )


def _recused(message: str) -> Refused:
    return Refused("recused", message, HTTPStatus.FORBIDDEN)
