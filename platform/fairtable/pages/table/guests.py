"""A guest's way in, their own page, and the buttons of whoever invites them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import guests, names
from accounts.permissions import Audience, member_of, open_to
from fairtable.foundation.durations import in_words
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.lobby import actions
from fairtable.lobby.actions.seating import require_free_seat
from fairtable.lobby.admission import known_link, usable_link
from fairtable.pages.own_data.actions import KEPT_FOR, delete_account
from fairtable.tables.models import Table

MOST_LISTED = 20


class GuestForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput(
            {"autofocus": True, "autocomplete": "given-name", "enterkeyhint": "go"}
        ),
    )


@open_to(Audience.SECRET_HOLDER)
@never_cache
def arrive(request: HttpRequest, secret: str) -> HttpResponse:
    """Everyone in a room scans the same code, so a member is led to the table as themselves."""
    guest = guests.guest_of(request)
    try:
        table = known_link(secret).table
        if member_of(request) or (guest and guests.may_enter(guest, table.id, by_token=False)):
            return redirect(table)
        link = usable_link(secret)
        require_free_seat(table)
    except Refused as refusal:
        context = {"reason": refusal.message, "guest": guest}
        return render(request, "guests/no_seat.html", context, status=refusal.status)
    form = GuestForm(request.POST if request.method == "POST" else None)
    if guest:
        del form.fields["name"]
    if form.is_valid():
        with refusal_shown_on(form):
            visit = actions.seat_guest(secret, guest or form.cleaned_data["name"])
            guests.remember(request, visit.guest)
            return redirect(table)
    shown = {"form": form, "link": link, "guest": guest, "kept_for": in_words(KEPT_FOR)}
    return render(request, "guests/arrive.html", shown)


@open_to(Audience.FRONT_DOOR)  # it tells a visitor nothing, and a guest only of their own tables
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    guest = guests.guest_of(request)
    if guest is None:
        return redirect("home")
    if request.method == "POST":
        delete_account(guest)
        request.session.flush()
        messages.success(request, _("Your name and your messages are erased."))
        return redirect("home")
    request.user = guest
    own = [] if guest.is_suspended else guests.tables_open_to(guest)[:MOST_LISTED]
    context = {
        "tables": Table.objects.filter(id__in=own).order_by("-created_at"),
        "sanction": guest.sanctions.filter(reversed_at=None).order_by("pk").last(),
        "kept_for": in_words(KEPT_FOR),
    }
    return render(request, "guests/home.html", context)
