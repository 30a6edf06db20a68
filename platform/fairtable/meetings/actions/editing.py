"""Changes to one meeting take turns, and each ends by giving away its free places."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.meetings.limits import MOST_PEOPLE
from fairtable.meetings.models import Meeting, topic
from fairtable.meetings.queries import Turnout, find
from fairtable.notifications.actions import notify_all
from fairtable.notifications.models import Kind
from games.messages import Message, say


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
