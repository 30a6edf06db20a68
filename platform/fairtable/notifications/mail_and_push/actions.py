from collections.abc import Mapping
from http import HTTPStatus

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions import locked_unless_deleted
from accounts.events import PasswordChanged
from accounts.models import Member
from fairtable.foundation.database.locks import hold
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.mail import faults, gate
from fairtable.foundation.mail.actions import forget_letters_to
from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import notify_owner
from fairtable.notifications.mail_and_push import jobs, push, queries
from fairtable.notifications.mail_and_push.models import Channel, Device, Preferences
from games.messages import say

# Limit: Devices that get push | {MOST_DEVICES}, with addresses of {Device.LONGEST_ENDPOINT}
#   characters
MOST_DEVICES = 20
# Limit: Tests of a device | {TRIAL_PUSHES}
TRIAL_PUSHES = Rate(
    "trial_pushes", 20, 600, gettext_lazy("You can ask for %(most)s tests in %(period)s.")
)


@transaction.atomic
def set_preferences(
    member: Member,
    *,
    kinds: Mapping[Channel, Mapping[str, bool]] | None = None,
    **values: object,
) -> None:
    """`values` are fields of `Preferences`. Whatever is not named stays as it was."""
    locked_unless_deleted(member)
    preferences, _is_new = Preferences.objects.get_or_create(member=member)
    for channel, choices in (kinds or {}).items():
        preferences.kinds[channel] = {
            kind: is_on
            for kind, is_on in {**preferences.kinds.get(channel, {}), **choices}.items()
            if is_on != channel.carries_by_default(kind)
        }
    for field, value in values.items():
        setattr(preferences, field, value)
    preferences.save()
    member.alert_preferences = preferences
    now = timezone.now()
    hold(member.notifications.exclude(mail_due_at=None, push_due_at=None))
    for channel in Channel:  # `jobs` works out again when each waiting alert leaves
        member.notifications.filter(**{f"{channel.column}__gt": now}).update(
            **{channel.column: now}
        )


def unsubscribe(member: Member) -> None:
    set_preferences(member, mailing=Preferences.Mailing.NEVER)


@transaction.atomic
def add_device(member: Member, *, endpoint: str, session_key: str, **described: str) -> None:
    """A browser has one subscription, so it passes to whoever turned push on there last."""
    push.check_subscription(endpoint, described["p256dh"], described["auth"])
    others = locked_unless_deleted(member).devices.exclude(endpoint=endpoint)
    if others.count() >= MOST_DEVICES:
        others.exclude(pk__in=queries.devices_of(member)).delete()
    if others.count() >= MOST_DEVICES:
        message = _("You can have %(most)s devices. Remove one first.")
        raise Refused("too_many_devices", message % {"most": MOST_DEVICES})
    fields = {"member": member, "session": session_key[: Device.KEPT_OF_A_SESSION_KEY], **described}
    Device.objects.update_or_create(endpoint=endpoint, defaults=fields)


@transaction.atomic
def renew_device(member: Member, *, endpoint: str, session_key: str, **described: str) -> None:
    """The browser has a new session, or a new subscription. It turns on nothing that was off."""
    push.check_subscription(endpoint, described["p256dh"], described["auth"])
    locked_unless_deleted(member)
    Device.objects.filter(endpoint=endpoint).exclude(member=member).delete()
    replaced = queries.devices_in_session(member, session_key).exclude(endpoint=endpoint)
    if replaced.delete()[0] or member.devices.filter(endpoint=endpoint).exists():
        add_device(member, endpoint=endpoint, session_key=session_key, **described)


def remove_device(member: Member, device_id: int) -> None:
    member.devices.filter(pk=device_id).delete()


def try_device(member: Member, device_id: int) -> None:
    if not queries.devices_of(member).filter(pk=device_id).exists():
        message = _("That device no longer gets your alerts. Turn them on again from the device.")
        raise Refused("no_device", message, HTTPStatus.NOT_FOUND)
    gate.require_open()
    TRIAL_PUSHES.spend(member.pk)
    jobs.trial_push.enqueue(key=str(device_id), device_id=device_id)


def remove_devices(event: PasswordChanged) -> None:
    """Whoever knew the old password may have added one."""
    Device.objects.filter(member=event.member_id).delete()


def tell_of_held_mail(event: faults.MailHeld) -> None:
    """By the bell and by push at once, and by mail when mail works again."""
    news = say(
        "The site had to hold its mail, and sends it when it can. %(cause)s",
        cause=faults.explained(event.cause),
    )
    notify_owner(news, reverse("owner_mail"))


def forget(member: Member) -> None:
    forget_letters_to(member.pk)
    member.devices.all().delete()
    Preferences.objects.filter(member=member).delete()
