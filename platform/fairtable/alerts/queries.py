from accounts.models import Member
from fairtable.alerts.models import Channel, Preferences
from fairtable.mail.queries import can_send_mail
from fairtable.notifications.models import Kind, Notification


def preferences_of(member: Member) -> Preferences:
    try:
        return member.alert_preferences
    except Preferences.DoesNotExist:
        return Preferences(member=member)


def can_reach(member: Member, channel: Channel) -> bool:
    if channel is Channel.MAIL:
        return member.is_email_confirmed and can_send_mail()
    return member.devices.exists()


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
    return [each for each in unread if preferences.wants(each.kind, channel)]
