"""A member's settings for play: holidays, and how their moves are made."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.foundation.web.error_pages import refusal_shown_on
from fairtable.foundation.web.navigation import back
from fairtable.play.models import Confirming
from fairtable.play.turn_based import holidays, own_games, preferences
from fairtable.tables.speeds import HOLIDAY_DAYS_A_YEAR


class HolidayForm(forms.Form):
    days = forms.IntegerField(label=gettext_lazy("Days away"), min_value=1)


@open_to(Audience.MEMBER)
def holiday(request: MemberRequest) -> HttpResponse:
    member = request.user
    form = HolidayForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_shown_on(form):
            holidays.start_holiday(member, form.cleaned_data["days"])
            return redirect("holiday")
    games = own_games.games_of(member)
    context = {
        "form": form,
        "holiday": holidays.current_holiday(member),
        "days_left": holidays.days_left(member),
        "days_a_year": HOLIDAY_DAYS_A_YEAR,
        "overdue": [own.table for own in games if own.table.is_turn_based and own.is_overdue],
    }
    return render(request, "play/holiday.html", context)


@open_to(Audience.MEMBER)
@require_POST
def end_holiday(request: MemberRequest) -> HttpResponse:
    holidays.end_holiday(request.user)
    messages.success(request, _("Welcome back. Your clocks are running again."))
    return back(request, "holiday")


class MovePreferencesForm(forms.Form):
    confirming = forms.ChoiceField(
        label=gettext_lazy("Confirm my moves"),
        help_text=gettext_lazy("The board shows your move first, and you can take it back."),
        choices=Confirming.choices,
        widget=forms.RadioSelect,
    )
    lets_site_move = forms.BooleanField(
        label=gettext_lazy("Make my forced moves for me in turn-based games"),
        help_text=gettext_lazy(
            "Only when everyone can see that you have no choice, as with your last card. "
            "Such a move does not end a holiday."
        ),
        required=False,
    )


@open_to(Audience.MEMBER)
def move_preferences(request: MemberRequest) -> HttpResponse:
    chosen = preferences.preferences_of(request.user)
    form = MovePreferencesForm(
        request.POST if request.method == "POST" else None,
        initial={name: getattr(chosen, name) for name in MovePreferencesForm.base_fields},
    )
    if form.is_valid():
        preferences.change_preferences(request.user, **form.cleaned_data)
        messages.success(request, _("Your preferences are saved."))
        return redirect("move_preferences")
    return render(request, "play/move_preferences.html", {"form": form})
