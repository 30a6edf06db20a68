"""What the owner writes for everyone: announcements, and the club's own pages."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from fairtable.club import queries
from fairtable.club.group_chats import news
from fairtable.club.models import Announcement, Page
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.markdown import as_plain_text
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import shortened
from fairtable.foundation.web.site_address import public_url
from fairtable.notifications.actions import notify_all, reword, take_back_all
from fairtable.notifications.models import Kind
from games.messages import say

TOPIC = "announcements"
# Limit: Pinned announcements | {MOST_PINNED} | The oldest is unpinned
MOST_PINNED = 3
# Limit: The club's pages | {MOST_PAGES}
MOST_PAGES = 12
LONGEST_IN_A_MAIL = 3000
ANNOUNCEMENTS = Rate(
    "announcements",
    most=10,
    seconds=3600,
    refusal=gettext_lazy("You can make %(most)s announcements in %(period)s. Try again later."),
)


@transaction.atomic
def announce(author: Member, *, title: str, text: str, is_pinned: bool = True) -> Announcement:
    ANNOUNCEMENTS.spend(author.pk)
    announcement = Announcement.objects.create(title=title, text=text, is_pinned=is_pinned)
    _keep_few_pinned(announcement)
    notify_all(
        list(queries.members().exclude(pk=author.pk).values_list("pk", flat=True)),
        Kind.ANNOUNCEMENT,
        say("Announcement: %(title)s", **_quoted(announcement)),
        announcement.get_absolute_url(),
    )
    news.post_announcement(announcement)
    return announcement


@transaction.atomic
def edit(announcement: Announcement, **values: object) -> None:
    """Nobody is told again, but the bell and whatever has not left yet are corrected."""
    Announcement.objects.filter(pk=announcement.pk).update(**values)
    _keep_few_pinned(announcement)
    if stored := Announcement.objects.filter(pk=announcement.pk).first():
        reword(_notifications_of(stored), **_quoted(stored))


@transaction.atomic
def delete(announcement: Announcement) -> None:
    """A mail about it that has not left yet is stopped too."""
    told = _notifications_of(announcement)
    announcement.delete()
    take_back_all(told)
    live.publish(TOPIC)


def add_page(*, title: str, text: str) -> Page:
    if Page.objects.count() >= MOST_PAGES:
        message = _("The club can have %(most)s pages. Delete one first.")
        raise Refused("too_many", message % {"most": MOST_PAGES})
    return Page.objects.create(title=title, text=text)


def edit_page(page: Page, *, title: str, text: str) -> None:
    Page.objects.filter(pk=page.pk).update(title=title, text=text)


def delete_page(page: Page) -> None:
    page.delete()


def _quoted(announcement: Announcement) -> dict[str, str]:
    text = as_plain_text(announcement.text, public_url())
    return {"title": announcement.title, "mail_text": shortened(text, LONGEST_IN_A_MAIL)}


def _notifications_of(announcement: Announcement) -> Q:
    return Q(kind=Kind.ANNOUNCEMENT, url=announcement.get_absolute_url())


def _keep_few_pinned(latest: Announcement) -> None:
    """The oldest make room."""
    pinned = list(Announcement.pinned().values_list("pk", flat=True))
    pinned.sort(key=lambda pk: pk != latest.pk)
    Announcement.objects.filter(pk__in=pinned[MOST_PINNED:]).update(is_pinned=False)
    live.publish(TOPIC)
