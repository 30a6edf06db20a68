"""How the club is doing, its member list as a file, and whether the site is well."""

from datetime import timedelta
from importlib.metadata import version

from django.contrib import messages
from django.db import connection
from django.db.models import Count, F, Max, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actions import change_site
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.club import figures, queries
from fairtable.foundation import spreadsheets
from fairtable.foundation.background import jobs
from fairtable.foundation.templatetags.charts import Series
from fairtable.foundation.web.navigation import back
from fairtable.hosting.checks import examining, visiting
from fairtable.tables.models import Table

MOST_MEMBERS = 12
MOST_FAULTS = 20
JOBS_ARE_LATE_AFTER = timedelta(minutes=5)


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
        "new": new.select_related("presence")[:MOST_MEMBERS],
        "new_count": new.count(),
        "lapsed": lapsed.select_related("presence")[:MOST_MEMBERS],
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


@open_to(Audience.OWNER)
@require_safe
def health(request: MemberRequest) -> HttpResponse:
    """What `fairtable doctor` checks, and the jobs and tables that are in trouble."""
    # The owner's own request shows that the address works. A call takes seconds when it does not.
    visit = visiting.call_the_site() if "call" in request.GET else visiting.made_by(request)
    alike = jobs.failing_jobs().values("name", "last_error")
    failing = alike.annotate(
        count=Count("id"),
        given_up=Count("id", filter=Q(failed_at__isnull=False)),
        latest=Max("created_at"),
    )
    context = {
        "version": version("fairtable"),
        "database": connection.display_name,
        "findings": examining.findings(visit),
        "can_call": visiting.has_public_address(),
        "are_jobs_late": jobs.longest_wait() > JOBS_ARE_LATE_AFTER,
        "failing": failing.order_by("-latest")[:MOST_FAULTS],
        "has_given_up": jobs.failed_jobs().exists(),
        "set_aside": Table.objects.filter(set_aside_at__isnull=False)[:MOST_FAULTS],
    }
    return render(request, "club/health.html", context)


@open_to(Audience.OWNER)
@require_POST
def clear_failures(request: MemberRequest) -> HttpResponse:
    jobs.failed_jobs().delete()
    messages.success(request, _("The jobs that were given up are cleared from the list."))
    return redirect("owner_health")
