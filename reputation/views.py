from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import site_settings_for
from fairtable.foundation.web.navigation import page_of
from fairtable.tables.queries import visible_table
from reputation import actions, queries, rules
from reputation.forms import ThumbsForms


@open_to(Audience.SIGNED_IN)
def ledger(request: MemberRequest) -> HttpResponse:
    queries.require_reputation_shown(site_settings_for(request))
    page = page_of(request, queries.ledger(request.user))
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
