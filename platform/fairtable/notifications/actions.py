from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Member
from accounts.queries import moderators
from fairtable.foundation.database.locks import hold
from fairtable.foundation.news import live
from fairtable.notifications.models import OPTIONAL_KINDS, Kind, Notification, OptOut
from games.messages import Message, Param, to_json

KEPT_FOR = timedelta(days=90)


def notify(
    member: Member,
    kind: Kind,
    message: Message,
    url: str,
    *,
    sender: Member | None = None,
    unless_unread: bool = False,
    act_within: timedelta | None = None,
) -> None:
    """With `unless_unread`, the same words are not told again while they wait to be read."""
    unread = member.notifications.filter(kind=kind, url=url, is_read=False) if unless_unread else ()
    if to_json(message) not in (each.message for each in unread):
        notify_all([member.pk], kind, message, url, sender=sender, act_within=act_within)


def notify_all(
    member_ids: Collection[int],
    kind: Kind,
    message: Message,
    url: str,
    *,
    sender: Member | None = None,
    once: bool = False,
    act_within: timedelta | None = None,
) -> None:
    """`once` leaves out whoever already has these words about this page, for a job's sake.

    `act_within` is the time left before a deadline, so that mail and push leave well before it.
    """
    opted_out = OptOut.objects.filter(member__in=member_ids, kind=kind)
    told, silenced = set(member_ids), set(opted_out.values_list("member", flat=True))
    stored, now = to_json(message), timezone.now()
    if once:
        earlier = Notification.objects.filter(member__in=told, kind=kind, url=url)
        told -= {who for who, said in earlier.values_list("member", "message") if said == stored}
    Notification.objects.bulk_create(
        Notification(
            member_id=member_id,
            sender=sender,
            kind=kind,
            message=stored,
            url=url,
            is_silent=member_id in silenced,
            act_within=act_within,
            mail_due_at=now,
            push_due_at=now,
        )
        for member_id in told
    )
    live.publish(*map(live.member_topic, told))


def notify_moderators(message: Message, url: str, *, besides: Collection[int | None]) -> None:
    """Once for each thing that waits."""
    told = [pk for pk in moderators().values_list("pk", flat=True) if pk not in besides]
    notify_all(told, Kind.DESK, message, url, once=True)


def notify_owner(message: Message, url: str) -> None:
    """Of a fault of the site. It is not told again while it is unread."""
    for owner in Member.objects.filter(is_owner=True):
        notify(owner, Kind.SITE_FAULT, message, url, unless_unread=True)


def notify_owner_once(message: Message, url: str) -> None:
    """Of a fault of the site. The same words are never told again, so they may name the day."""
    owners = Member.objects.filter(is_owner=True).values_list("pk", flat=True)
    notify_all(list(owners), Kind.SITE_FAULT, message, url, once=True)


def call_off_moderators(url: str) -> None:
    """One of them has dealt with it."""
    take_back_all(Q(member__in=moderators(), kind=Kind.DESK, url=url))


def mark_read(member: Member, **which: object) -> None:
    """All of the member's notifications, or those that the filter picks."""
    mark_read_for(member.pk, **which)


def mark_read_for(member_id: int, **which: object) -> None:
    unread = Notification.objects.filter(member=member_id, is_read=False, **which)
    if unread.exists():  # even an update of no rows would take SQLite's write lock
        with transaction.atomic():
            hold(unread.only("pk"))
            unread.update(is_read=True)
        live.publish(live.member_topic(member_id))


def take_back(member_id: int, **which: object) -> None:
    """For what is no longer true, such as "It is your turn" once the member has moved."""
    take_back_all(Q(member=member_id, **which))


@transaction.atomic(savepoint=False)
def take_back_all(which: Q) -> None:
    outdated = Notification.objects.filter(which)
    if told := {each.member_id for each in hold(outdated.only("member"))}:
        outdated.delete()
        live.publish(*map(live.member_topic, told))


@transaction.atomic
def reword(about: Q, **params: Param) -> None:
    """Gives these parameters new values, after a change to what the notifications tell of.

    The bell, mail and push all read the stored message as they show or send it.
    """
    changed = []
    for each in hold(Notification.objects.filter(about)):
        said = each.message["params"]
        corrected = said | {name: to_json(params[name]) for name in params.keys() & said.keys()}
        if corrected != said:
            each.message["params"] = corrected
            changed.append(each)
    Notification.objects.bulk_update(changed, ["message"], batch_size=200)
    live.publish(*{live.member_topic(each.member_id) for each in changed})


@transaction.atomic
def choose_kinds(member: Member, wanted: Iterable[str]) -> None:
    unwanted = set(OPTIONAL_KINDS) - set(wanted)
    if not member.can_moderate:  # they were not offered it, and may be appointed later
        unwanted.discard(Kind.DESK)
    member.opt_outs.exclude(kind__in=unwanted).delete()
    OptOut.objects.bulk_create(
        [OptOut(member=member, kind=kind) for kind in unwanted], ignore_conflicts=True
    )


def forget_old_notifications() -> None:
    old = Notification.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    old.exclude(kind=Kind.SANCTION).delete()


def forget(member: Member) -> None:
    """For a deleted account: what it was told, and what others were told under its name."""
    take_back_all(Q(member=member) | Q(sender=member))
    member.opt_outs.all().delete()
