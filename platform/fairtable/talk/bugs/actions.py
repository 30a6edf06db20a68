from http import HTTPStatus

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.permissions import Audience, require, require_right_to_write
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked
from fairtable.notifications.actions import (
    call_off_moderators,
    notify_all,
    notify_moderators,
    reword,
)
from fairtable.notifications.models import Kind, Notification
from fairtable.tables.models import Table
from fairtable.talk.blocks.queries import cut_off_from
from fairtable.talk.bugs.models import (
    LONGEST_BROWSER,
    LONGEST_POST,
    LONGEST_TITLE,
    Bug,
    Follower,
    Post,
    Status,
)
from games.messages import Message, Param, say

# Limit: A bug | A title of {LONGEST_TITLE} characters, and {MOST_POSTS} posts of {LONGEST_POST}
MOST_POSTS = 500
POSTS = Rate(
    "bug_posts",
    most=20,
    seconds=3600,
    refusal=gettext_lazy("You can write %(most)s posts in %(period)s. Try again later."),
)


@transaction.atomic
def report(
    member: Member,
    title: str,
    text: str,
    browser: str = "",
    table: Table | None = None,
    version: int | None = None,
) -> Bug:
    """`table` is where it went wrong, at `version` or else just now."""
    bug = Bug.objects.create(title=" ".join(checked(title, LONGEST_TITLE).split()))
    post = reply(member, bug, text, browser)
    if table:
        post.table = table
        post.version = table.version if version is None else min(version, table.version)
        post.save(update_fields=["table", "version"])
    say_me_too(member, bug)
    waits = say("A new bug is waiting for a moderator.")
    notify_moderators(waits, bug.get_absolute_url(), besides=[member.pk])
    return bug


@transaction.atomic
def reply(member: Member, bug: Bug, text: str, browser: str = "") -> Post:
    require_right_to_write(member)
    text = checked(text, LONGEST_POST)
    if bug.posts.count() >= MOST_POSTS:
        message = _("This bug has %(most)s posts, which is the limit. Report it afresh.")
        raise Refused("too_many", message % {"most": MOST_POSTS})
    POSTS.spend(member.pk)
    browser = "".join(filter(str.isprintable, browser))[:LONGEST_BROWSER]
    post = bug.posts.create(author=member, text=text, browser=browser)
    Bug.objects.filter(pk=bug.pk).update(active_at=timezone.now())
    Follower.objects.get_or_create(bug=bug, member=member)
    _tell_of_reply(post)
    return post


def _tell_of_reply(post: Post) -> None:
    """Once, until the follower has read it."""
    page = post.bug.get_absolute_url()
    unread = Notification.objects.filter(member=OuterRef("member"), is_read=False, url=page)
    followers = post.bug.followers.exclude(member=post.author).exclude(Exists(unread))
    if not post.author.can_moderate:
        followers = followers.exclude(member__in=cut_off_from(post.author))
    told = list(followers.values_list("member", flat=True))
    notify_all(told, Kind.BUG_STATUS, say("There is a new reply on a bug that you follow."), page)


def unfollow(member: Member, bug: Bug) -> None:
    bug.followers.filter(member=member).delete()


def say_me_too(member: Member, bug: Bug) -> None:
    """It counts once for a member, who then follows the bug."""
    Follower.objects.update_or_create(bug=bug, member=member, defaults={"is_affected": True})


@transaction.atomic
def set_status(moderator: Member, bug: Bug, status: Status, note: str = "") -> None:
    require(moderator, Audience.MODERATOR)
    note = checked(note, LONGEST_POST) if note else ""
    differing = Bug.objects.filter(pk=bug.pk).exclude(status=status)
    if not differing.update(status=status, active_at=timezone.now()):
        raise Refused("same_status", _("The bug already has that status."), HTTPStatus.CONFLICT)
    bug.posts.create(author=moderator, text=note, new_status=status)
    call_off_moderators(bug.get_absolute_url())
    followers = list(bug.followers.exclude(member=moderator).values_list("member", flat=True))
    notify_all(followers, Kind.BUG_STATUS, _news(_title_of(bug), status), bug.get_absolute_url())


@transaction.atomic
def set_hidden(post: Post, is_hidden: bool) -> None:
    """Hiding a bug's first post hides its title too, which has the same author. Replies stay."""
    post.is_hidden = is_hidden
    post.save(update_fields=["is_hidden"])
    bug = post.bug
    if post == bug.posts.first():
        bug.is_hidden = is_hidden
        bug.save(update_fields=["is_hidden"])
        reword(Q(kind=Kind.BUG_STATUS, url=bug.get_absolute_url()), title=_title_of(bug))
        if is_hidden:
            call_off_moderators(bug.get_absolute_url())


def forget(member: Member) -> None:
    """For a deleted account. Its posts stay, since others have answered them."""
    member.bug_follows.all().delete()
    member.bug_posts.update(browser="")


def _title_of(bug: Bug) -> Param:
    return say("Bug %(number)s", number=str(bug.pk)) if bug.is_hidden else bug.title


def _news(title: Param, status: Status) -> Message:
    return {
        Status.NEW: say("The bug “%(title)s” is open again.", title=title),
        Status.CONFIRMED: say("The bug “%(title)s” is confirmed.", title=title),
        Status.NEEDS_DETAILS: say("The bug “%(title)s” needs more details.", title=title),
        Status.FIXED: say("The bug “%(title)s” is fixed.", title=title),
        Status.DUPLICATE: say("The bug “%(title)s” had already been reported.", title=title),
        Status.NOT_A_BUG: say("“%(title)s” turned out not to be a bug.", title=title),
    }[status]
