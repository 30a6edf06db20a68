from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.web.navigation import page_of
from fairtable.notifications import actions, queries

A_PAGE = 30


class ReadAllForm(forms.Form):
    newest = forms.IntegerField()


@open_to(Audience.SIGNED_IN)
def inbox(request: MemberRequest) -> HttpResponse:
    ids = queries.inbox_ids(request.user.pk)
    page = page_of(request, ids, A_PAGE)
    context = {
        "page": page,
        "notifications": queries.among(list(page)),
        "newest": max(ids, default=""),
        "kept_days": actions.KEPT_FOR.days,
    }
    return render(request, "notifications/inbox.html", context)


@open_to(Audience.SIGNED_IN)
@require_POST
def read_one(request: MemberRequest, notification_id: int) -> HttpResponse:
    actions.mark_read(request.user, pk=notification_id)
    return HttpResponse()


@open_to(Audience.SIGNED_IN)
@require_POST
def read_all(request: MemberRequest) -> HttpResponse:
    # What arrived after the page was drawn has not been seen.
    form = ReadAllForm(request.POST)
    seen = {"pk__lte": form.cleaned_data["newest"]} if form.is_valid() else {}
    actions.mark_read(request.user, **seen)
    return redirect("notifications")
