"""What a member sees: the report form, their reports, their sanctions and appeals."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import existing_player
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import page_of
from fairtable.moderation import evidence
from fairtable.moderation.actions import reporting, sanctioning
from fairtable.moderation.actions.reporting import require_someone_else
from fairtable.moderation.evidence import Pointer
from fairtable.moderation.forms import AppealForm, PointerForm, ReportForm
from fairtable.moderation.queries import lists
from fairtable.notifications.actions import mark_read
from fairtable.tables.queries import visible_table
from reputation import conduct

ABOUT_WORDS = ("insult", "unsporting", "revealing", "colluding", "avatar", "other")


@open_to(Audience.MEMBER)
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: MemberRequest) -> HttpResponse:
    accused = existing_player(request.GET.get("player", ""))
    require_someone_else(request.user, accused)
    link = PointerForm(request.GET)
    if not link.is_valid():
        raise Refused("bad_link", _("This link to a report is damaged."), HTTPStatus.BAD_REQUEST)
    return _report(request, accused, link.pointer())


@open_to(Audience.MEMBER_OR_GUEST)
@require_http_methods(["GET", "HEAD", "POST"])
def report_at_table(request: MemberRequest, table_id: str) -> HttpResponse:
    """For a guest, who may not learn whether any other name is a member's."""
    others = evidence.met_at(visible_table(table_id, request.user), request.user)
    for other in others:
        if other.name == request.GET.get("player"):
            return _report(request, other, Pointer(table=table_id))
    return render(request, "moderation/report_whom.html", {"others": others})


def _report(request: MemberRequest, accused: Member, pointer: Pointer) -> HttpResponse:
    form = ReportForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            reason = form.cleaned_data["reason"]
            about = form.pointer() if pointer == Pointer() else pointer
            reporting.report(request.user, accused, reason, form.cleaned_data["text"], about)
            if request.user.is_guest:
                messages.success(request, _("Thank you. A moderator will read your report."))
                return redirect("guest_home")
            messages.success(request, _("Thank you. You will be told what a moderator decides."))
            return redirect("my_reports")
    found = evidence.gather(request.user, accused, pointer)
    quoted = [quote for quote in found.quotes if quote["reported"]]
    reasons = [conduct.CONDUCT[key] for key in (ABOUT_WORDS if quoted else conduct.CONDUCT)]
    reasons.sort(key=lambda reason: -reason.severity)
    context = {"accused": accused, "form": form, "found": found, "quoted": quoted}
    if pointer == Pointer():
        context["games"] = evidence.games_together(request.user, accused)
        context["lines"] = evidence.lines_shared(request.user, accused)
    return render(request, "moderation/report.html", context | {"reasons": reasons})


@open_to(Audience.SIGNED_IN)
@require_safe
def my_reports(request: MemberRequest) -> HttpResponse:
    _mark_news_read(request)
    page = page_of(request, lists.reports_by(request.user))
    return render(request, "moderation/my_reports.html", {"page": page})


@open_to(Audience.MEMBER)
@require_POST
def withdraw(request: MemberRequest, report_id: int) -> HttpResponse:
    reporting.withdraw(request.user, report_id)
    messages.success(request, _("Your report is withdrawn."))
    return redirect("my_reports")


@open_to(Audience.SIGNED_IN)
@require_safe
def my_sanctions(request: MemberRequest) -> HttpResponse:
    _mark_news_read(request)
    page = page_of(request, lists.sanctions().filter(member=request.user))
    return render(request, "moderation/my_sanctions.html", {"page": page})


@open_to(Audience.SIGNED_IN)
@require_http_methods(["GET", "HEAD", "POST"])
def appeal(request: MemberRequest, sanction_id: int) -> HttpResponse:
    sanction = get_object_or_404(lists.sanctions(), pk=sanction_id, member=request.user)
    form = AppealForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            sanctioning.appeal(sanction, form.cleaned_data["text"])
            messages.success(request, _("Your appeal has been sent."))
            return redirect(sanction)
    return render(request, "moderation/appeal.html", {"sanction": sanction, "form": form})


def _mark_news_read(request: MemberRequest) -> None:
    """Not when the page refreshes itself, which it also does in a tab that nobody looks at."""
    if "HX-Request" not in request.headers:
        mark_read(request.user, url__startswith=request.path)
