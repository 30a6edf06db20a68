"""A member's answers, and what they bring."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.permissions import Audience, require
from accounts.right_to_write import require_right_to_write
from fairtable.foundation.database.locks import hold
from fairtable.foundation.field_refusals import bad, checked_name
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.meetings.actions.editing import editing, require_unfinished
from fairtable.meetings.limits import MOST_BROUGHT, MOST_PEOPLE
from fairtable.meetings.models import Answer, Meeting
from fairtable.meetings.queries import Turnout
from fairtable.notifications.actions import mark_read
from fairtable.notifications.models import Kind
from fairtable.play_log.limits import LONGEST_NAME, LONGEST_TITLE

REPLIES = Rate(
    "meeting_replies",
    most=200,
    seconds=600,
    refusal=gettext_lazy("You can answer %(most)s times in %(period)s. Wait a little."),
)


def answer(member: Member, meeting_id: str, date_key: str | None, said: str) -> None:
    """With no key, for the fixed date. Saying yes again keeps one's place in the queue."""
    require(member, Audience.MEMBER)
    if said not in Answer.values:
        raise bad("answer", _("Answer yes, maybe or no."))
    REPLIES.spend(member.pk)
    with editing(meeting_id, member) as meeting:
        require_unfinished(meeting)
        key = date_key or (meeting.date_keys[0] if meeting.starts_at else "")
        if key not in meeting.date_keys:
            raise Refused("bad_date", _("That is not one of this meeting's dates now. Look again."))
        reply = meeting.replies.get_or_create(member=member)[0]
        if meeting.starts_at and reply.answers.get(key) != said:
            reply.queued_at, reply.has_place = timezone.now(), False
        reply.answers[key] = said
        reply.save()
        mark_read(member, kind=Kind.MEETING, url=meeting.get_absolute_url())


def bring(member: Member, meeting_id: str, visitors: Sequence[str], games: Sequence[str]) -> None:
    require_right_to_write(member)
    visitors = _names("visitors", visitors, LONGEST_NAME)
    games = _names("games", games, LONGEST_TITLE)
    REPLIES.spend(member.pk)
    with editing(meeting_id, member) as meeting:
        require_unfinished(meeting)
        reply = meeting.replies.get_or_create(member=member)[0]
        room = (meeting.most_people or MOST_PEOPLE) - 1
        if reply.has_place:
            room -= Turnout(meeting).people - reply.people
        if len(visitors) > room:
            message = _("Places left for people whom you bring: %(count)s.")
            raise Refused("bad_visitors", message % {"count": room})
        reply.visitors, reply.games = visitors, games
        reply.save()


@transaction.atomic
def forget(member: Member) -> None:
    """Their place goes to whoever waits, and their weekly meetings come no more."""
    replied = Meeting.objects.filter(id__in=member.meeting_replies.values("meeting"))
    for meeting in hold(replied | Meeting.objects.filter(organiser=member)):
        with editing(meeting.id) as locked:
            locked.replies.filter(member=member).delete()
            if locked.organiser_id == member.pk:
                locked.is_weekly = False
                if locked.is_over:  # it may have been at their home
                    locked.place = locked.place and "?"


def _names(field: str, names: Sequence[str], longest: int) -> list[str]:
    names = [name for name in names if name.strip()]
    if len(names) > MOST_BROUGHT:
        message = _("Name %(most)s at most.") % {"most": MOST_BROUGHT}
        raise bad(field, message)
    return [checked_name(field, name, longest) for name in names]
