from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import sees_real_names
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.error_pages import refusal_page
from fairtable.foundation.web.navigation import page_of
from fairtable.talk.conversations import actions, queries
from fairtable.talk.friends.forms import NameForm


class SeenForm(forms.Form):
    up_to = forms.IntegerField(min_value=0, max_value=2**63 - 1)


@open_to(Audience.SIGNED_IN)
@require_safe
def inbox(request: MemberRequest) -> HttpResponse:
    form = NameForm(request.GET if "name" in request.GET else None)
    if form.is_valid():
        return redirect(queries.page_with(form.member))
    page = page_of(request, queries.latest_of_each_conversation(request.user.pk))
    conversations = queries.conversations_ending_in(request.user, list(page))
    context = {"form": form, "page": page, "conversations": conversations}
    return render(request, "conversations/inbox.html", context)


@open_to(Audience.SIGNED_IN)
@require_safe
def conversation(request: MemberRequest, name: str) -> HttpResponse:
    is_refresh = "HX-Request" in request.headers
    template = "conversations/lines.html" if is_refresh else "conversations/conversation.html"
    return render(request, template, _context(request, queries.correspondent(request.user, name)))


@open_to(Audience.MEMBER)
@require_POST
def send(request: MemberRequest, name: str) -> HttpResponse:
    try:
        other = queries.correspondent(request.user, name)
        actions.send(request.user, other, request.POST.get("text", ""))
    except Refused as refusal:  # no redirect, so that the text stays in its field
        return refusal_page(request, refusal)
    if "HX-Request" not in request.headers:
        return redirect(queries.page_with(other))
    return render(request, "conversations/lines.html", _context(request, other))


@open_to(Audience.SIGNED_IN)
@require_POST
def seen(request: MemberRequest, name: str) -> HttpResponse:
    """The page says so when it is in view. A tab in the background has read nothing."""
    form = SeenForm(request.POST)
    if form.is_valid():
        actions.mark_read(
            request.user, queries.correspondent(request.user, name), form.cleaned_data["up_to"]
        )
    return HttpResponse()


def _context(request: MemberRequest, other: Member) -> dict[str, Any]:
    page = page_of(request, queries.between(request.user, other), queries.LATEST_SHOWN)
    lines = list(page)[::-1]
    unread_ids = [line.pk for line in lines if line.sender_id == other.pk and not line.is_read]
    return {
        "other": other,
        "real_name": other.real_name if sees_real_names(request.user) else "",
        "page": page,
        "lines": lines,
        "latest_unread": max(unread_ids, default=None),
        "why_silent": queries.why_silent(request.user, other),
    }
