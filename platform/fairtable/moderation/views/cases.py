"""The desk's queue, the page of one case, the sanctions that have been given, and appeals."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import existing_player, player_named
from fairtable.foundation.refused import Refused
from fairtable.foundation.sent_forms.stale_pages import require_still_shown
from fairtable.foundation.web.client_address import client_address
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import page_of
from fairtable.moderation import statements
from fairtable.moderation.actions import deciding, sanctioning
from fairtable.moderation.forms import DecisionForm, HearingForm, QueueFilters
from fairtable.moderation.models import Appeal, Case, Kind, Measure
from fairtable.moderation.queries import lists, recusal
from fairtable.moderation.queries.dossier import Dossier
from fairtable.notifications.actions import mark_read

for_moderators = open_to(Audience.MODERATOR)


@for_moderators
@require_safe
def desk(request: MemberRequest) -> HttpResponse:
    form = QueueFilters(request.GET)
    filters = form.filters()
    page = page_of(request, lists.cases_for(request.user, **filters).values_list("pk", flat=True))
    context = {
        "form": form,
        "filters": filters,
        "page": page,
        "rows": lists.rows(request.user, list(page)),
        "named": player_named(filters.get("player", "")),
        "waiting": {kind: rows.count() for kind, rows in lists.waiting_for(request.user).items()},
    }
    return render(request, "moderation/queue.html", context)


@for_moderators
@require_POST
def take_next(request: MemberRequest) -> HttpResponse:
    case = _next_case(request)
    if case is None:
        messages.info(request, _("No more cases are waiting for you."))
    return _onward(request, case)


@for_moderators
@require_POST
def open_case(request: MemberRequest) -> HttpResponse:
    member = existing_player(request.POST.get("player", ""))
    return redirect(deciding.open_case(request.user, member))


@for_moderators
@require_http_methods(["GET", "HEAD", "POST"])
def case(request: MemberRequest, case_id: int) -> HttpResponse:
    case = _readable_case(request, case_id)
    mark_read(request.user, url=request.path)
    dossier = Dossier(case, request.user, request.GET.get("table", ""))
    form = DecisionForm(request.POST or None, initial={"rule": lambda: dossier.likely_rule})
    if form.is_valid():
        with refusal_shown_on(form):
            # A report that was withdrawn since is missing among those that the page showed.
            require_still_shown(request, dossier.exhibit_ids[: form.cleaned_data["read"]])
            _decide(request, case, form)
            return _onward(request, _next_case(request))
        case = _readable_case(request, case_id)
        dossier = Dossier(case, request.user, dossier.chosen_table)
    context = _say_in(recusal.require_may_decide, request.user, case) | {
        "case": case,
        "read": dossier.exhibit_count,
        "dossier": dossier,
        "form": form,
        "sentences": statements.sentences(case.member),
        "sanction": lists.sanctions().filter(case=case).first() if case.decided_at else None,
    }
    return render(request, "moderation/case.html", context)


@for_moderators
@require_safe
def case_state(request: MemberRequest, case_id: int) -> HttpResponse:
    """The live part of a case's page. The rest holds still while the moderator reads."""
    case, read = _readable_case(request, case_id), request.GET.get("read", "")
    context = _say_in(recusal.require_may_decide, request.user, case)
    context |= {"case": case, "read": read, "is_behind": read != str(case.exhibits().count())}
    return render(request, "moderation/case_state.html", context)


@for_moderators
@require_safe
def case_log(request: MemberRequest, case_id: int) -> HttpResponse:
    dossier = Dossier(_readable_case(request, case_id), request.user, request.GET.get("table", ""))
    return render(request, "moderation/dossier/game.html", {"dossier": dossier})


@for_moderators
@require_POST
def claim(request: MemberRequest, case_id: int) -> HttpResponse:
    case = _readable_case(request, case_id)
    deciding.claim(request.user, case)
    return _onward(request, case)


@for_moderators
@require_POST
def release(request: MemberRequest, case_id: int) -> HttpResponse:
    deciding.release(request.user, _readable_case(request, case_id))
    return _onward(request, None)


@for_moderators
@require_safe
def appeals(request: MemberRequest) -> HttpResponse:
    waiting = lists.waiting_for(request.user)["appeals"].order_by("id")
    related = ("sanction__member__presence", "sanction__moderator")
    page = page_of(request, waiting.select_related(*related))
    return render(request, "moderation/appeals.html", {"page": page})


@for_moderators
@require_http_methods(["GET", "HEAD", "POST"])
def hearing(request: MemberRequest, appeal_id: int) -> HttpResponse:
    related = ("sanction__member__presence", "sanction__moderator", "decided_by")
    appeal = get_object_or_404(Appeal.objects.select_related(*related), pk=appeal_id)
    sanction = appeal.sanction
    recusal.require_may_read(request.user, sanction.member_id)
    mark_read(request.user, url=request.path)
    form = HearingForm(request.POST or None)
    if form.is_valid() and (verdict := request.POST.get("verdict")) in ("grant", "reject"):
        with refusal_shown_on(form):
            answer = form.cleaned_data["answer"]
            sanctioning.hear(request.user, appeal, granted=verdict == "grant", answer=answer)
            messages.success(request, _("The appeal is decided."))
            return redirect("appeals")
    appellant = None if appeal.bystander else sanction.member
    case = _readable_case(request, sanction.case_id) if sanction.case_id else None
    context = _say_in(recusal.require_may_hear, request.user, sanction) | {
        "appeal": appeal,
        "sanction": sanction,
        "dossier": case and Dossier(case, request.user),
        "form": form,
        "if_granted": statements.answer_to_appeal(appellant, granted=True),
        "if_rejected": statements.answer_to_appeal(appellant, granted=False),
    }
    return render(request, "moderation/hearing.html", context)


@for_moderators
@require_safe
def sanctions(request: MemberRequest) -> HttpResponse:
    given = lists.sanctions().select_related("member__presence", "moderator").defer("evidence")
    if name := request.GET.get("player", ""):
        member = player_named(name)
        given = given.filter(member=member) if member else given.none()
    return render(request, "moderation/sanctions.html", {"page": page_of(request, given)})


@for_moderators
@require_POST
def end_measure(request: MemberRequest, measure_id: int) -> HttpResponse:
    measure = get_object_or_404(Measure, pk=measure_id)
    sanctioning.end_early(request.user, measure)
    messages.success(request, _("The measure has ended."))
    return redirect("blacklist" if measure.kind == Kind.BLACKLIST else "sanctions")


def _readable_case(request: MemberRequest, case_id: int) -> Case:
    case = get_object_or_404(lists.with_people(), pk=case_id)
    if recusal.is_kept_from(request.user, case.member_id):
        raise Http404  # a refusal would tell them that they have been reported
    return case


def _decide(request: MemberRequest, case: Case, form: DecisionForm) -> None:
    read, name = form.cleaned_data["read"], {"name": case.member.name}
    if form.dismisses:
        deciding.dismiss(request.user, case, form.cleaned_data["statement"], read=read)
        messages.success(request, _("The case about %(name)s is dismissed.") % name)
    else:
        here = client_address(request)
        deciding.sanction(request.user, case, form.decision(), read=read, own_address=here)
        messages.success(request, _("%(name)s has been sanctioned, and told why.") % name)


def _say_in(
    require: Callable[[Member, Any], bool], moderator: Member, matter: object
) -> dict[str, object]:
    """Whether the moderator has a part in it, and what keeps them from deciding it."""
    try:
        return {"has_a_part": require(moderator, matter)}
    except Refused as refusal:
        return {"obstacle": refusal.message}


def _next_case(request: MemberRequest) -> Case | None:
    """The next that fits the queue's filters, which are in the query string. It is claimed."""
    return deciding.take_next(request.user, **QueueFilters(request.GET).filters())


def _onward(request: MemberRequest, case: Case | None) -> HttpResponse:
    query = request.GET.copy()
    for name in set(query) - set(QueueFilters.base_fields):
        del query[name]
    path = case.get_absolute_url() if case else reverse("desk")
    return redirect(f"{path}?{query.urlencode()}" if query else path)
