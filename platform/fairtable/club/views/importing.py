"""Importing a member list: the upload, then a preview from which the owner goes ahead."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.club.forms import ColumnsForm, ListForm
from fairtable.club.member_list import columns, importing
from fairtable.club.member_list.cells import MOST_ROWS, Row
from fairtable.club.member_list.planning import Outcome, Status
from fairtable.club.models import UploadedList
from fairtable.core.refused import Refused
from fairtable.core.web.error_pages import refusal_shown_on
from fairtable.core.web.request_sizes import MEMBER_LIST_MEGABYTES

MOST_PREVIEWED = 300
ROWS_SHOWN_AS_THEY_ARE = 5


@open_to(Audience.OWNER)
def upload(request: MemberRequest) -> HttpResponse:
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect("owner_import_preview", importing.keep_upload(form.content()).pk)
    context = {"form": form, "most_rows": MOST_ROWS, "most_megabytes": MEMBER_LIST_MEGABYTES}
    return render(request, "club/import.html", context)


@open_to(Audience.OWNER)
@never_cache
def preview(request: MemberRequest, list_id: int) -> HttpResponse:
    """The choice of columns is in the address, so that a POST imports just what was shown."""
    uploaded = UploadedList.objects.filter(pk=list_id).first()
    if uploaded is None:
        messages.info(request, _("That list has been imported already, or is no longer kept."))
        return redirect("owner_invitations")
    rows = [Row(*row) for row in uploaded.rows]
    guess = columns.guess(rows)
    form = ColumnsForm(request.GET or None, rows, guess)
    layout = form.layout() if form.is_valid() else None if form.is_bound else guess
    context: dict[str, Any] = {"form": form, "first_rows": rows[:ROWS_SHOWN_AS_THEY_ARE]}
    if layout and layout.is_sure:
        try:
            if request.method == "POST":
                return _imported(request, importing.import_upload(uploaded, layout))
            context |= _summary(importing.preview(rows, layout))
        except Refused as refusal:
            context["refusal"] = refusal
    return render(request, "club/import_preview.html", context)


def _summary(outcomes: list[Outcome]) -> dict[str, Any]:
    refused = [each for each in outcomes if each.status is Status.REFUSED]
    others = [each for each in outcomes if each.status is not Status.REFUSED]
    return {
        "counts": dict(Counter(each.status.value for each in outcomes)),
        "refused": refused,
        "outcomes": others[:MOST_PREVIEWED],
        "not_shown": len(others[MOST_PREVIEWED:]),
    }


def _imported(request: MemberRequest, outcomes: list[Outcome]) -> HttpResponse:
    added = sum(each.status is Status.CREATED for each in outcomes)
    news = ngettext("%(count)s member was added.", "%(count)s members were added.", added)
    messages.success(request, news % {"count": added})
    return redirect("owner_invitations")
