"""The page on which a member starts and ends a holiday."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.permissions import Audience, MemberRequest, open_to
from fairtable.core.web.error_pages import refusal_shown_on
from fairtable.core.web.redirects import back
from fairtable.matches.pace import HOLIDAY_DAYS_A_YEAR
from fairtable.play import holidays, own_games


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
