"""What members see of the club: announcements, its pages, and their own real name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.actions.preferences import set_real_name
from accounts.adapters import OFFER_EMAIL
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.club.forms import RealNameForm
from fairtable.club.models import Announcement, Page
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.paging import page_of
from fairtable.foundation.web.redirects import back

A_PAGE = 10


@open_to(Audience.ANYONE)
@require_safe
def announcements(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Announcement.objects.all(), A_PAGE)
    return render(request, "club/announcements.html", {"page": page})


@open_to(Audience.ANYONE)
@require_safe
def pinned(request: HttpRequest) -> HttpResponse:
    return render(request, "club/pinned.html", {"pinned": Announcement.pinned()})


@open_to(Audience.ANYONE)
@require_safe
def announcement(request: HttpRequest, announcement_id: int) -> HttpResponse:
    shown = get_object_or_404(Announcement, pk=announcement_id)
    return render(request, "club/announcement.html", {"announcement": shown})


@open_to(Audience.ANYONE)
@require_safe
def page(request: HttpRequest, page_id: int) -> HttpResponse:
    return render(request, "club/page.html", {"shown": get_object_or_404(Page, pk=page_id)})


@open_to(Audience.SIGNED_IN)
def real_name(request: MemberRequest) -> HttpResponse:
    form = RealNameForm(request.POST or None, initial={"real_name": request.user.real_name})
    if form.is_valid():
        with refusal_shown_on(form, "real_name"):
            set_real_name(request.user, form.cleaned_data["real_name"])
            messages.success(request, _("The changes are saved."))
            return redirect("settings_real_name")
    return render(request, "club/real_name.html", {"form": form})


@open_to(Audience.SIGNED_IN)
@require_POST
def decline_email(request: MemberRequest) -> HttpResponse:
    request.session.pop(OFFER_EMAIL, None)
    return back(request, "home")
