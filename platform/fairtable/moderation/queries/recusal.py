"""Who may read a case, and who may decide it."""

from collections.abc import Callable
from datetime import datetime
from http import HTTPStatus

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, require
from accounts.queries import moderators
from fairtable.foundation.refused import Refused
from fairtable.moderation.models import Case, Exhibit, Report, Sanction
from fairtable.tables.models import Seat, Table
from games.abilities import abilities_of

GAVE_IT, A_PART, ACCUSED = 1, 2, 4  # how involved a moderator is


def has_a_part(moderator: Member) -> Q:
    """Picks the cases in which they are accused, reported someone, or sat at a table."""
    reported = Report.objects.filter(case=OuterRef("pk"), reporter=moderator)
    # As a join, the database would go through all of the moderator's games for each case.
    seated = Seat.objects.filter(table=OuterRef("table"), member=moderator)
    played = Exhibit.objects.filter(Exists(seated), report__case=OuterRef("pk"))
    return Q(member=moderator) | Q(Exists(reported)) | Q(Exists(played))


def colleagues(moderator: Member) -> QuerySet[Member]:
    return colleagues_at(timezone.now(), moderator.pk)


def colleagues_at(now: datetime, moderator_id: int) -> QuerySet[Member]:
    return moderators().exclude(pk=moderator_id).exclude(suspended_until__gt=now)


def is_kept_from(moderator: Member, member_id: int | None) -> bool:
    """Whether a matter about that member is hidden from this moderator."""
    return member_id == moderator.pk and colleagues(moderator).exists()


def require_may_read(moderator: Member, member_id: int | None) -> None:
    if is_kept_from(moderator, member_id):
        raise _recused(_("This is about you, so it is for the other moderators."))


def could_help_to_win(moderator: Member, table: Table, report: Report, accused: Member) -> bool:
    """Whether a report may quote chat that the moderator's own game still keeps from them.

    It does not ask what is quoted, since to know that there was a whisper is to know a wolf.
    """
    players = {seat.member_id for seat in table.seats.all()}
    if table.is_over or moderator.pk not in players or report.reporter_id == moderator.pk:
        return False
    is_from_a_spectator = (report.reporter_id or accused.pk) not in players
    return is_from_a_spectator or not table.has_rules or abilities_of(table.rules).has_channels


def require_may_decide(moderator: Member, matter: Case | Sanction) -> bool:
    """Refuse a moderator if another is less involved. Returns whether they are involved at all.

    Someone is always the least involved, so a case always has someone who may decide it.
    """
    return _require_least_involved(moderator, lambda who: _involvement(who, matter))


def require_may_hear(moderator: Member, sanction: Sanction) -> bool:
    """Having given the sanction counts too, though for less than a part in its case."""
    return _require_least_involved(
        moderator,
        lambda who: _involvement(who, sanction) + GAVE_IT * (who.pk == sanction.moderator_id),
    )


def _require_least_involved(moderator: Member, involvement: Callable[[Member], int]) -> bool:
    require(moderator, Audience.MODERATOR)
    own = involvement(moderator)
    if own and any(involvement(other) < own for other in colleagues(moderator)):
        if own == GAVE_IT:
            raise _recused(_("You gave this sanction, so another moderator must hear the appeal."))
        raise _recused(_("You are part of this case, so another moderator must decide it."))
    return bool(own)


def _involvement(moderator: Member, matter: Case | Sanction) -> int:
    if matter.member_id == moderator.pk:
        return ACCUSED
    case_id = matter.pk if isinstance(matter, Case) else matter.case_id
    return A_PART * bool(
        case_id and Case.objects.filter(has_a_part(moderator), pk=case_id).exists()
    )


def _recused(message: str) -> Refused:
    return Refused("recused", message, HTTPStatus.FORBIDDEN)
