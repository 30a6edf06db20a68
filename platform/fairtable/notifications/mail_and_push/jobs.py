"""Deciding which notifications go out now, and sending them.

A notification is stored with its `mail_due_at` and `push_due_at` set, and each is emptied in the
transaction that asks for the job. So a process that is killed at any point loses no alert.
An alert is written when it leaves, so a later try says only what is still news.
"""

from collections import defaultdict
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts import letters
from accounts.models import Member
from fairtable.foundation.background.jobs import Queue
from fairtable.foundation.concurrency.loops import surviving
from fairtable.foundation.mail.gate import sending_job
from fairtable.foundation.mail.jobs import send_now
from fairtable.notifications.mail_and_push import push, queries, wording
from fairtable.notifications.mail_and_push.models import Channel, Device
from fairtable.notifications.models import Notification

MOST_IN_ONE_ROUND = 200  # notifications, for each channel
# About a day in all. A turn lasts at least that long, so a late alert is still of use.
RETRY_AFTER_SECONDS = (2, 10, 30, 60, 120, 300, 600, 1800, *[3600] * 23)


def hand_out_due_alerts() -> None:
    now = timezone.now()
    for channel in Channel:
        due = Notification.objects.filter(**{f"{channel.column}__lte": now})
        ids = set(due.order_by(channel.column).values_list("member", flat=True)[:MOST_IN_ONE_ROUND])
        members = Member.with_guests.filter(pk__in=ids).select_related("alert_preferences")
        out_of_reach = []
        for member in members:
            if not queries.can_reach(member, channel):
                out_of_reach.append(member)
                continue
            with surviving(f"The {channel} alerts of member {member.pk}"):
                _hand_out(member, channel, now)
        if out_of_reach:
            due.filter(member__in=out_of_reach).update(**{channel.column: None})


@transaction.atomic
def _hand_out(member: Member, channel: Channel, now: datetime) -> None:
    """One alert that is due takes the member's others along, so that they get one mail."""
    waiting = member.notifications.filter(**{f"{channel.column}__isnull": False})
    # A locked row is being read, deleted or handed out elsewhere. The next round sees the outcome.
    notifications = list(waiting.select_for_update(skip_locked=True))
    preferences = queries.preferences_of(member)
    leaving = {
        each.pk: preferences.leaves_at(each, channel, now)
        for each in notifications
        if not each.is_read and preferences.wants(each.kind, channel)
    }
    if any(moment <= now for moment in leaving.values()):
        if channel is Channel.MAIL:
            mail_alert.enqueue(member_id=member.pk, notification_ids=sorted(leaving))
        else:
            for device in queries.devices_of(member):
                push_alert.enqueue(device_id=device.pk, notification_ids=sorted(leaving))
        leaving = {}
    changed = defaultdict(list)  # those that are not in `leaving` are done with
    for each in notifications:
        if getattr(each, channel.column) != leaving.get(each.pk):
            changed[leaving.get(each.pk)].append(each.pk)
    for moment, ids in changed.items():
        Notification.objects.filter(pk__in=ids).update(**{channel.column: moment})


@sending_job("alert by mail", queue=Queue.MAIL, retry_seconds=RETRY_AFTER_SECONDS)
def mail_alert(member_id: int, notification_ids: list[int]) -> None:
    member = Member.objects.filter(pk=member_id).first()
    if member is None:
        return
    news = queries.still_worth_sending(member, notification_ids, Channel.MAIL)
    if not news or not queries.can_reach(member, Channel.MAIL):
        return
    preferences, now = queries.preferences_of(member), timezone.now()
    moment = min(preferences.leaves_at(each, Channel.MAIL, now) for each in news)
    if moment > now:
        mail_alert.enqueue(run_at=moment, member_id=member_id, notification_ids=notification_ids)
        return
    with letters.in_language_of(member):
        mail = letters.as_mail(wording.letter_about(member, news), to=member.email)
    send_now(mail)


@sending_job("alert by push", queue=Queue.OUTGOING, retry_seconds=RETRY_AFTER_SECONDS)
def push_alert(device_id: int, notification_ids: list[int]) -> None:
    device = Device.objects.signed_in().select_related("member").filter(pk=device_id).first()
    if device is None:
        return
    news = queries.still_worth_sending(device.member, notification_ids, Channel.PUSH)
    if not news:
        return
    now = timezone.now()
    free_at = max(device.paused_until or now, now)
    moment = queries.preferences_of(device.member).after_quiet_hours(free_at)
    if moment > now:
        push_alert.enqueue(run_at=moment, device_id=device_id, notification_ids=notification_ids)
        return
    with letters.in_language_of(device.member):
        message = wording.push_about(device.member, news)
    push.send(device, message, of_use_for=queries.longest_turn_in(device.member, news))


@sending_job("trial push", queue=Queue.OUTGOING, retry_seconds=RETRY_AFTER_SECONDS[:3])
def trial_push(device_id: int) -> None:
    """The member has just asked for it, so quiet hours do not hold it back."""
    device = Device.objects.signed_in().select_related("member").filter(pk=device_id).first()
    if device is None:
        return
    if device.paused_until and device.paused_until > timezone.now():
        trial_push.enqueue(key=str(device_id), run_at=device.paused_until, device_id=device_id)
        return
    with letters.in_language_of(device.member):
        push.send(device, wording.trial_push())
