from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet

from accounts.models import Member
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.notifications.mail_and_push.models import Channel, Device, Preferences
from fairtable.notifications.models import ABOUT_A_TURN, Kind, Notification
from fairtable.tables.models import Seat, table_url
from fairtable.tables.queries import occupied_seats


def preferences_of(member: Member) -> Preferences:
    try:
        return member.alert_preferences
    except Preferences.DoesNotExist:
        return Preferences(member=member)


def devices_of(member: Member) -> QuerySet[Device]:
    return Device.objects.signed_in().filter(member=member).order_by("id")


def devices_in_session(member: Member, session_key: str) -> QuerySet[Device]:
    return devices_of(member).filter(session=session_key[: Device.KEPT_OF_A_SESSION_KEY])


def can_reach(member: Member, channel: Channel) -> bool:
    if channel is Channel.MAIL:
        return member.is_email_confirmed and can_send_mail()
    return devices_of(member).exists()


def gets_turn_alerts(member: Member) -> bool:
    """Whether a turn that the member has not seen would reach them, by mail or by push."""
    return any(
        can_reach(member, channel) and preferences_of(member).wants(Kind.YOUR_TURN, channel)
        for channel in Channel
    )


def still_worth_sending(member: Member, ids: list[int], channel: Channel) -> list[Notification]:
    """While a job waits, the member may read the notification, move, or change their choices."""
    preferences = preferences_of(member)
    unread = member.notifications.filter(pk__in=ids, is_read=False).order_by("id")
    wanted = [each for each in unread if preferences.wants(each.kind, channel)]
    # Each warning about a game outdates the one before.
    latest = {each.url: each for each in wanted if each.kind == Kind.TIME_RUNNING_OUT}
    return [n for n in wanted if n.kind != Kind.TIME_RUNNING_OUT or n == latest[n.url]]


def opponents_by_page(member: Member) -> dict[str, list[str]]:
    """The names of the others in each of the member's games, by the table's address."""
    seats = Seat.objects.filter(table__in=occupied_seats(member).values("table"))
    names = defaultdict(list)
    for seat in seats.exclude(member=member).select_related("member"):
        names[table_url(seat.table_id)].append(seat.name)
    return dict(names)


def longest_turn_in(member: Member, news: Sequence[Notification]) -> timedelta:
    """With its reserve, among the games that wait for the member in these notifications."""
    pages = {each.url for each in news if each.kind in ABOUT_A_TURN}
    seats = occupied_seats(member).select_related("table") if pages else ()
    limits = [seat.table.turns for seat in seats if table_url(seat.table_id) in pages]
    return timedelta(seconds=max((each.turn + each.reserve for each in limits if each), default=0))


def count_games_waiting_for(member: Member) -> int:
    """Of their turn-based games."""
    return occupied_seats(member).exclude(awaited_since=None).count()
