"""How the club is doing, and its member list as a file."""

import csv
from datetime import datetime

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import change_site
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.club import figures, queries
from fairtable.core.spreadsheets import as_text
from fairtable.core.templatetags.charts import Series
from fairtable.core.web.redirects import back

MOST_LISTED = 12


@open_to(Audience.OWNER)
@require_safe
def overview(request: MemberRequest) -> HttpResponse:
    weeks, new, lapsed = figures.weeks(), figures.new_members(), figures.lapsed_members()
    context = {
        "weeks": weeks,
        "has_games": any(week.games for week in weeks),
        "players": [Series(_("Players"), [week.players for week in weeks])],
        "games": [Series(_("Games played"), [week.games for week in weeks])],
        "joined": queries.joined().count(),
        "not_joined": queries.not_joined().count(),
        "new": new.select_related("presence")[:MOST_LISTED],
        "new_count": new.count(),
        "lapsed": lapsed.select_related("presence")[:MOST_LISTED],
        "lapsed_count": lapsed.count(),
        "new_days": figures.NEW_FOR.days,
        "lapsed_days": figures.LAPSED_AFTER.days,
    }
    return render(request, "club/overview.html", context)


@open_to(Audience.OWNER)
@require_POST
def hide_checklist(request: MemberRequest) -> HttpResponse:
    change_site(is_checklist_hidden=True)
    return back(request, "owner_overview")


@open_to(Audience.OWNER)
@require_safe
@never_cache
def export_members(request: MemberRequest) -> HttpResponse:
    """The import can read it back. Excel needs the byte order mark to see that it is UTF-8."""
    disposition = {"Content-Disposition": 'attachment; filename="members.csv"'}
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers=disposition)
    file = csv.writer(response)
    file.writerow([_("Nickname"), _("Full name"), _("Email"), _("Joined"), _("Last seen")])
    waiting = set(queries.not_joined().values_list("pk", flat=True))
    for member in queries.members().order_by("folded_skeleton"):
        joined_at = None if member.pk in waiting else member.joined_at
        words = map(as_text, (member.name, member.real_name, member.email))
        file.writerow([*words, _day(joined_at), _day(vars(member)["last_seen"])])
    return response


def _day(moment: datetime | None) -> str:
    return timezone.localdate(moment).isoformat() if moment else ""
