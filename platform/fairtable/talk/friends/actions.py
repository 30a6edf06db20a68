from enum import StrEnum
from http import HTTPStatus

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import mark_read, notify, take_back
from fairtable.notifications.models import Kind
from fairtable.talk.blocks.queries import cut_off_from, hold_both
from fairtable.talk.friends import queries
from fairtable.talk.friends.models import Friendship
from games.messages import Message, say

State = Friendship.State

# Limit: Friends | {MOST_FRIENDS}
MOST_FRIENDS = 500
REQUESTS = Rate(
    "friend_requests",
    most=60,
    seconds=3600,
    refusal=gettext_lazy("You can send %(most)s friend requests in %(period)s. Try again later."),
)


class Tie(StrEnum):
    """What stands between a member and another. A button says which it was drawn for."""

    FRIENDSHIP = "friendship"
    MY_REQUEST = "my_request"
    THEIR_REQUEST = "their_request"


@transaction.atomic
def befriend(member: Member, other: Member, *, only_accepts: bool = False) -> Friendship:
    """Asks, or accepts if the other has asked. Two who ask each other at once become friends."""
    if other == member:
        raise Refused("yourself", _("That is your own name."), HTTPStatus.BAD_REQUEST)
    hold_both(member, other)
    friendship = queries.between(member, other).first()
    if friendship and friendship.state == State.ACCEPTED:
        return friendship
    if only_accepts and _tie_of(member, friendship) != Tie.THEIR_REQUEST:
        message = _("The friend request from %(name)s is no longer open.")
        raise Refused("stale_page", message % {"name": other.name})
    if friendship and friendship.state == State.ASKED and friendship.asker_id == member.pk:
        return friendship
    was_declined = friendship is not None and friendship.asker_id == member.pk
    if was_declined or other.removed_at:
        message = _("%(name)s is not taking a friend request from you.") % {"name": other.name}
        raise Refused("not_for_you", message, HTTPStatus.FORBIDDEN)
    _require_room(member)
    if friendship and friendship.state == State.ASKED:
        friendship.state = State.ACCEPTED
        friendship.save(update_fields=["state"])
        mark_read(member, kind=Kind.FRIEND_REQUEST, sender=other)
        _tell(member, other, say("%(name)s is now your friend.", name=member.name))
        return friendship
    REQUESTS.spend(member.pk)
    queries.between(member, other).delete()  # a request that this member once declined
    _tell(member, other, say("%(name)s would like to be your friend.", name=member.name))
    return Friendship.objects.create(asker=member, asked=other)


@transaction.atomic
def unfriend(member: Member, other: Member, only: str = "") -> None:
    """Ends a friendship, takes back a request, or declines one. The other is not told.

    `only` is the `Tie` that the member means to end. If another has taken its place, that stays.
    """
    hold_both(member, other)
    pair = queries.between(member, other)
    tie = _tie_of(member, pair.first())
    if only and tie and tie != only:
        raise Refused("stale_page", _what_stands(tie) % {"name": other.name})
    pair.filter(asked=member, state=State.ASKED).update(state=State.DECLINED)
    pair.exclude(state=State.DECLINED).delete()
    mark_read(member, kind=Kind.FRIEND_REQUEST, sender=other)
    take_back(other.pk, kind=Kind.FRIEND_REQUEST, sender=member, is_read=False)
    live.publish(live.member_topic(member.pk), live.member_topic(other.pk))


def forget(member: Member) -> None:
    queries.involving(member).delete()


def _tie_of(member: Member, friendship: Friendship | None) -> Tie | None:
    if friendship is None or friendship.state == State.DECLINED:
        return None
    if friendship.state == State.ACCEPTED:
        return Tie.FRIENDSHIP
    return Tie.MY_REQUEST if friendship.asker_id == member.pk else Tie.THEIR_REQUEST


def _what_stands(tie: Tie) -> str:
    return {
        Tie.FRIENDSHIP: _("%(name)s has become your friend since, so nothing was changed."),
        Tie.MY_REQUEST: _("You have asked %(name)s since, so nothing was changed."),
        Tie.THEIR_REQUEST: _("%(name)s has asked you since, so nothing was changed."),
    }[tie]


def _require_room(member: Member) -> None:
    if len(queries.friend_ids(member)) + len(queries.requests_from(member)) >= MOST_FRIENDS:
        message = _("You can have %(most)s friends, counting those you have asked.")
        raise Refused("too_many", message % {"most": MOST_FRIENDS})


def _tell(member: Member, other: Member, words: Message) -> None:
    if not cut_off_from(other).contains(member):
        notify(other, Kind.FRIEND_REQUEST, words, reverse("friends"), sender=member)
    live.publish(live.member_topic(member.pk), live.member_topic(other.pk))
