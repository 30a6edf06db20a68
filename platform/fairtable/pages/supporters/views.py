"""Supporters help to pay for the site. Their routes and fields say “club”, as released."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import site_settings
from fairtable.core.refused import Refused
from fairtable.pages.supporters.statistics import MOST_GAMES_READ, statistics_of


@open_to(Audience.ANYONE)
def club(request: HttpRequest) -> HttpResponse:
    _require_club()
    return render(request, "supporters/club.html")


@open_to(Audience.MEMBER)
def statistics(request: MemberRequest) -> HttpResponse:
    _require_club()
    if not request.user.in_club:
        message = _("Detailed statistics are for supporters.")
        raise Refused("club_only", message, HTTPStatus.FORBIDDEN)
    context = {"games": statistics_of(request.user), "most_games": MOST_GAMES_READ}
    return render(request, "supporters/statistics.html", context)


def _require_club() -> None:
    if not site_settings().has_club:
        raise Http404
