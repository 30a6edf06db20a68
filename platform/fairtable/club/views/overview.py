"""How the club is doing, and its member list as a file."""

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import change_site
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.club import figures, queries
from fairtable.foundation import spreadsheets
from fairtable.foundation.templatetags.charts import Series
from fairtable.foundation.web.redirects import back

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
def export_members(request: MemberRequest, kind: spreadsheets.Kind = "csv") -> HttpResponse:
    """The import can read it back."""
    rows: list[list[spreadsheets.Cell]] = [
        [_("Nickname"), _("Full name"), _("Email"), _("Joined"), _("Last seen")]
    ]
    zone = timezone.get_current_timezone()
    members = queries.members().order_by("folded_skeleton")
    for *texts, has_joined, joined_at, seen_at in members.values_list(
        "name", "real_name", "email", "has_joined", "joined_at", F("last_seen")
    ):
        moments = (joined_at if has_joined else None, seen_at)
        rows.append([*texts, *(each and timezone.localdate(each, zone) for each in moments)])
    return spreadsheets.download("members", kind, rows)
