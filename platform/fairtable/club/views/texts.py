"""Announcements and the club's own pages: reading them, and the owner's writing."""

from django import forms
from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import fields
from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.club import announcements
from fairtable.club.models import LONGEST_TEXT, LONGEST_TITLE, Announcement, Page
from fairtable.foundation import texts
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.foundation.sent_forms.stale_pages import require_still_shown
from fairtable.foundation.web.error_pages import refusal_as_invalid, refusal_shown_on
from fairtable.foundation.web.navigation import back, page_of

A_PAGE = 10
MARKDOWN = gettext_lazy(
    "You can use Markdown: **bold**, *italic*, [a link](https://…), # a heading, - a list."
)


class PageForm(forms.Form):
    title = fields.Line(label=gettext_lazy("Title"), max_length=LONGEST_TITLE)
    text = texts.Paragraphs(gettext_lazy("Text"), LONGEST_TEXT, rows=8, help_text=MARKDOWN)

    def clean_text(self) -> str:
        with refusal_as_invalid():
            return texts.checked(self.cleaned_data["text"], LONGEST_TEXT)


class AnnouncementForm(PageForm):
    is_pinned = forms.BooleanField(
        label=gettext_lazy("Pin it in the lobby"), required=False, initial=True
    )


@open_to(Audience.ANYONE)
@require_safe
def all_announcements(request: HttpRequest) -> HttpResponse:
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


@open_to(Audience.OWNER)
def announce(request: MemberRequest) -> HttpResponse:
    form = AnnouncementForm(request.POST or None)
    if _is_ready(request, form):
        with refusal_shown_on(form):
            announcements.announce(request.user, **form.cleaned_data)
            messages.success(request, _("Your announcement is out."))
            return redirect("owner_announcements")
    page = page_of(request, Announcement.objects.all())
    context = {"form": form, "page": page, "can_send_mail": can_send_mail()}
    return render(request, "club/owner_announcements.html", context)


@open_to(Audience.OWNER)
def edit_announcement(request: MemberRequest, announcement_id: int) -> HttpResponse:
    announcement = get_object_or_404(Announcement, pk=announcement_id)
    form = AnnouncementForm(
        request.POST or None, initial=model_to_dict(announcement, exclude=["made_at"])
    )
    if _is_ready(request, form):
        announcements.edit(announcement, **form.cleaned_data)
        messages.success(request, _("The changes are saved."))
        return redirect("owner_announcements")
    context = {"form": form, "announcement": announcement}
    return render(request, "club/edit_announcement.html", context)


@open_to(Audience.OWNER)
@require_POST
def unpin(request: MemberRequest, announcement_id: int) -> HttpResponse:
    announcements.edit(get_object_or_404(Announcement, pk=announcement_id), is_pinned=False)
    return back(request, "owner_announcements")


@open_to(Audience.OWNER)
@require_POST
def delete_announcement(request: MemberRequest, announcement_id: int) -> HttpResponse:
    if announcement := Announcement.objects.filter(pk=announcement_id).first():
        announcements.delete(announcement)
    messages.success(request, _("The announcement is deleted."))
    return redirect("owner_announcements")


@open_to(Audience.OWNER)
def pages(request: MemberRequest) -> HttpResponse:
    form = PageForm(request.POST or None)
    if _is_ready(request, form):
        with refusal_shown_on(form):
            return redirect(announcements.add_page(**form.cleaned_data))
    return render(request, "club/owner_pages.html", {"form": form, "pages": Page.objects.all()})


@open_to(Audience.OWNER)
def edit_page(request: MemberRequest, page_id: int) -> HttpResponse:
    page = get_object_or_404(Page, pk=page_id)
    form = PageForm(request.POST or None, initial=model_to_dict(page))
    if _is_ready(request, form):
        announcements.edit_page(page, **form.cleaned_data)
        return redirect(page)
    return render(request, "club/edit_page.html", {"form": form, "shown": page})


@open_to(Audience.OWNER)
@require_POST
def delete_page(request: MemberRequest, page_id: int) -> HttpResponse:
    if page := Page.objects.filter(pk=page_id).first():
        announcements.delete_page(page)
    messages.success(request, _("The page is deleted."))
    return redirect("owner_pages")


def _is_ready(request: MemberRequest, form: PageForm) -> bool:
    """The Preview button sends the same form, and the template then shows its text."""
    if form.is_valid() and form.initial:
        with refusal_shown_on(form):
            require_still_shown(request, form.initial)
    return form.is_valid() and "preview" not in request.POST
