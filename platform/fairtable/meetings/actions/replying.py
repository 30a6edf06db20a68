"""Members' answers, what they bring, and the places that follow from those.

Changes to one meeting take turns, and each ends by giving away its free places.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.permissions import Audience, require, require_right_to_write
from fairtable.foundation.database.locks import hold
from fairtable.foundation.field_refusals import bad, checked_name
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.meetings.limits import MOST_BROUGHT, MOST_PEOPLE
from fairtable.meetings.models import Answer, Meeting, topic
from fairtable.meetings.queries import Turnout, find
from fairtable.notifications.actions import mark_read, notify_all
from fairtable.notifications.models import Kind
from fairtable.play_log.limits import LONGEST_NAME, LONGEST_TITLE
from games.messages import Message, say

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
        require_date(meeting, key)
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
        raise bad(field, _("Name %(most)s at most.") % {"most": MOST_BROUGHT})
    return [checked_name(field, name, longest) for name in names]


@contextmanager
def editing(meeting_id: str, by: Member | None = None) -> Iterator[Meeting]:
    with transaction.atomic():
        meeting = find(meeting_id, Meeting.objects.select_for_update(no_key=True))
        yield meeting
        meeting.save()
        if not meeting.is_over:
            lucky = set(give_places(meeting)) - {by.pk if by else 0}
            tell(meeting, lucky, say("A place has come free, and it is yours."))
        live.publish(topic(meeting.id))


def require_unfinished(meeting: Meeting) -> None:
    if meeting.is_cancelled:
        raise Refused("cancelled", _("This meeting has been cancelled."))
    if meeting.is_over:
        raise Refused("finished", _("This meeting is over."))


def require_date(meeting: Meeting, key: str) -> None:
    if key not in meeting.date_keys:
        raise Refused("bad_date", _("That is not one of this meeting's dates now. Look again."))


def tell(
    meeting: Meeting,
    member_ids: Iterable[int],
    news: Message,
    *,
    asks: bool = False,
    within: timedelta | None = None,
) -> None:
    """Never of the place. With `asks`, a mail has links that answer."""
    asked = (meeting.date_keys[0] if meeting.starts_at else "dates") if asks else ""
    message = say("%(meeting)s: %(news)s", meeting=meeting.name, news=news, mail_asks=asked)
    url = meeting.get_absolute_url()
    notify_all(list(member_ids), Kind.MEETING, message, url, act_within=within)


def in_words(meeting: Meeting, moment: datetime) -> Message:
    """Django's own catalogue translates the weekday and the month."""
    local = moment.astimezone(ZoneInfo(meeting.time_zone))
    weekday, month = f"{local:%A}", f"{local:%B}"
    return say(
        "%(weekday)s %(day)s %(month)s at %(time)s",
        weekday=say(weekday),
        day=local.day,
        month=say(month),
        time=f"{local:%H:%M %Z}",
    )


def give_places(meeting: Meeting) -> list[int]:
    """In the order of the queue. A party comes whole, and a smaller one does not pass it."""
    turnout, most = Turnout(meeting), meeting.most_people or MOST_PEOPLE
    free, lucky = most - turnout.people, []
    for reply in (each for each in turnout.waiting if each.people <= most):
        if (free := free - reply.people) < 0:
            break
        lucky.append(reply)
    meeting.replies.filter(pk__in=[reply.pk for reply in lucky]).update(has_place=True)
    return [reply.member_id for reply in lucky]
