from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.core.web.paging import page_of
from fairtable.notifications import actions, queries
from fairtable.notifications.models import OPTIONAL_KINDS

A_PAGE = 30


class KindsForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        label=gettext_lazy("Tell me about"),
        choices=[(kind.value, kind.label) for kind in OPTIONAL_KINDS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("You are always told of a sanction."),
    )


class ReadAllForm(forms.Form):
    newest = forms.IntegerField()


@open_to(Audience.SIGNED_IN)
def inbox(request: MemberRequest) -> HttpResponse:
    everything = request.user.notifications.order_by("-id")
    page = page_of(request, everything, A_PAGE)
    context = {"page": page, "newest": everything.first, "kept_days": actions.KEPT_FOR.days}
    return render(request, "notifications/inbox.html", context)


@open_to(Audience.SIGNED_IN)
def bell(request: MemberRequest) -> HttpResponse:
    return render(
        request, "notifications/bell.html", {"unread": queries.latest_unread(request.user)}
    )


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


@open_to(Audience.SIGNED_IN)
def choose_kinds(request: MemberRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = KindsForm(sent, initial={"kinds": queries.wanted_kinds(request.user)})
    if form.is_valid():
        actions.choose_kinds(request.user, form.cleaned_data["kinds"])
        messages.success(request, _("Your choices are saved."))
        return redirect("notification_settings")
    return render(request, "notifications/settings.html", {"form": form})
