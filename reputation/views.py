from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import existing_member, site_settings_for
from fairtable.core.web.error_pages import refusal_shown_on
from fairtable.core.web.paging import page_of
from fairtable.matches.queries import visible_table
from reputation import actions, queries, rules
from reputation.forms import AvoidForm, ThumbsForms

ENTRIES_A_PAGE = 25
AVOIDED_A_PAGE = 50


@open_to(Audience.SIGNED_IN)
def ledger(request: MemberRequest) -> HttpResponse:
    queries.require_reputation_shown(site_settings_for(request))
    page = page_of(request, queries.ledger(request.user), ENTRIES_A_PAGE)
    context = {"reputation": queries.reputation_of(request.user), "page": page, "rules": rules}
    return render(request, "reputation/ledger.html", context)


@open_to(Audience.MEMBER)
def give_thumbs(request: MemberRequest, table_id: str) -> HttpResponse:
    table = visible_table(table_id, request.user)
    if request.method != "POST":
        if "HX-Request" in request.headers:  # the result page's live region
            paper = ThumbsForms(table, request.user)
            return render(request, "reputation/thumbs.html", {"paper": paper})
        return redirect("table_result", table.id)
    paper = ThumbsForms(table, request.user, request.POST)
    if not paper.is_valid():
        return render(request, "reputation/thumbs_page.html", {"paper": paper})
    actions.give_thumbs(request.user, table, [form.answer for form in paper.forms])
    messages.success(request, _("Thank you. Your thumbs are in."))
    return redirect("table_result", table.id)


@open_to(Audience.MEMBER)
def avoid_list(request: MemberRequest) -> HttpResponse:
    form = AvoidForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_shown_on(form, "player"):
            actions.avoid(request.user, existing_member(form.cleaned_data["player"]))
            return redirect("avoid_list")
    avoided = queries.avoid_list(request.user).select_related("avoided__presence")
    page = page_of(request, avoided, AVOIDED_A_PAGE)
    return render(request, "reputation/avoid_list.html", {"form": form, "page": page})


@open_to(Audience.MEMBER)
@require_POST
def avoid(request: MemberRequest, name: str) -> HttpResponse:
    other = existing_member(name)
    actions.avoid(request.user, other)
    message = _("%(name)s is on your avoid list, and will not be told.")
    messages.success(request, message % {"name": other.name})
    return redirect(other)


@open_to(Audience.MEMBER)
@require_POST
def stop_avoiding(request: MemberRequest, name: str) -> HttpResponse:
    other = existing_member(name)
    actions.stop_avoiding(request.user, other)
    messages.success(request, _("%(name)s is off your avoid list.") % {"name": other.name})
    return redirect("avoid_list") if "from_list" in request.POST else redirect(other)
