"""What the header and the footer of every page show."""

from datetime import datetime
from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.db.models import Func, IntegerField, QuerySet, Value
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Member, Site
from accounts.permissions import member_of
from accounts.queries import site_settings_for
from fairtable.club.models import Page
from fairtable.foundation.prepared import prepared
from fairtable.moderation.models import Report, Sanction
from fairtable.moderation.queries.lists import waiting_at_the_desk
from fairtable.notifications.models import Notification
from fairtable.notifications.queries import for_the_bell, wanted_by_the_bell
from fairtable.talk.conversations.queries import unread_by

register = template.Library()


class Menus(NamedTuple):
    """All that decides the menus' links. Readers for whom it is the same share one drawing."""

    here: str = ""
    is_member: bool = False
    is_guest: bool = False
    may_browse: bool = True
    can_moderate: bool = False
    is_owner: bool = False
    is_among_friends: bool = False
    hides_reputation: bool = False
    has_supporters: bool = False


class Shell(NamedTuple):
    menus: Menus
    pages: tuple[tuple[int, str], ...] = ()
    messages: int = 0
    desk: int = 0
    has_reports_or_sanctions: bool = False
    notifications: tuple[Notification, ...] = ()

    @property
    def unread(self) -> int:
        return sum(not each.is_silent for each in self.notifications)

    @property
    def languages(self) -> tuple[tuple[str, str], ...]:
        return tuple(settings.LANGUAGES)


@register.simple_tag(takes_context=True)
def read_shell(context: template.Context) -> Shell:
    """An error page is drawn with no request, since the database may be what failed."""
    return shell_for(context["request"]) if "request" in context else Shell(Menus())


def shell_for(request: HttpRequest) -> Shell:
    reader = member_of(request)
    menus = _menus(request, reader, site_settings_for(request))
    if not menus.may_browse:
        return Shell(menus)
    member_id = reader.pk if reader else None
    rows = _pages_and_counts(member_id, menus.can_moderate, timezone.now())
    counts = {kind: number for kind, number, _title in rows}
    return Shell(
        menus,
        pages=tuple(sorted((number, title) for kind, number, title in rows if kind == "page")),
        messages=counts.get("messages", 0),
        desk=sum(counts.get(kind, 0) for kind in ("cases", "appeals", "bugs")),
        has_reports_or_sanctions=bool(counts.get("reports") or counts.get("sanctions")),
        notifications=tuple(for_the_bell(member_id)) if member_id and counts["bell"] else (),
    )


def _menus(request: HttpRequest, reader: Member | None, site: Site) -> Menus:
    return Menus(
        # The route and not the path, so that all tables, or all profiles, are one place.
        here=f"/{request.resolver_match.route}" if request.resolver_match else "",
        is_member=bool(reader and reader.is_member),
        is_guest=bool(reader and reader.is_guest),
        may_browse=reader.is_member if reader else not site.members_only,
        can_moderate=bool(reader and reader.can_moderate),
        is_owner=bool(reader and reader.is_owner),
        is_among_friends=site.is_among_friends,
        hides_reputation=site.hides_reputation,
        has_supporters=site.has_supporters,
    )


@prepared
def _pages_and_counts(
    member_id: int | None, can_moderate: bool, now: datetime
) -> QuerySet[Page, tuple[str, int, str]]:
    """One query for the footer's links and the header's counts: rows of kind, number and title."""
    counted: dict[str, QuerySet[Any]] = {}
    if member_id is not None:
        counted = {
            "messages": unread_by(member_id),
            "bell": wanted_by_the_bell(member_id),
            "reports": Report.objects.filter(reporter=member_id),
            "sanctions": Sanction.objects.filter(member=member_id),
        }
        if can_moderate:
            counted |= waiting_at_the_desk(member_id, now)
    how_many = Func("pk", function="COUNT", output_field=IntegerField())
    counts = (
        rows.order_by().values_list(Value(kind), how_many, Value(""))
        for kind, rows in counted.items()
    )
    return (
        Page.objects.order_by().values_list(Value("page"), "pk", "title").union(*counts, all=True)
    )
