"""Which games suit a group: "we are nine, and have twenty minutes"."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.permissions import member_of
from fairtable.foundation.web.drawing import drawn
from games.contract import About
from games.lessons import lesson_of
from games.tools.registry import GAMES

# Limit: Finding a game | for up to {LARGEST_GROUP} people and {MOST_MINUTES} minutes
LARGEST_GROUP, MOST_MINUTES = 999, 999


@dataclass(frozen=True)
class Suggestion:
    key: str
    minutes: int
    is_too_long: bool

    @property
    def about(self) -> About:
        return GAMES[self.key].about


class Finder(forms.Form):
    players = forms.IntegerField(
        label=_("How many are you?"), min_value=1, max_value=LARGEST_GROUP, required=False
    )
    minutes = forms.IntegerField(
        label=_("How many minutes?"), min_value=1, max_value=MOST_MINUTES, required=False
    )

    @property
    def group(self) -> int | None:
        return self.cleaned_data["players"] if self.is_valid() else None

    def suggestions(self, keys: Iterable[str]) -> list[Suggestion]:
        """The games that seat the group. Those that take too long come last, the nearest first."""
        spare = (self.is_valid() and self.cleaned_data["minutes"]) or MOST_MINUTES
        found = []
        for key in keys:
            about = GAMES[key].about
            if self.group is None or self.group in about.players:
                minutes = about.minutes_for(self.group or about.usual_players)
                found.append(Suggestion(key, minutes, minutes > spare))
        return sorted(found, key=lambda each: max(each.minutes, spare))


def shelf(request: HttpRequest, keys: Collection[str], invited: str = "") -> str:
    """A tile for each of these games, or for those that seat `?players=`."""
    finder = Finder(request.GET)
    largest = max((GAMES[key].about.players[-1] for key in keys), default=0)
    games = tuple(finder.suggestions(keys))
    return drawn(
        "lobby/shelf.html",
        games=games,
        lesson=next((each for each in games if lesson_of(GAMES[each.key])), None),
        group=finder.group,
        groups=range(2, largest + 1),
        page=request.path,
        invited=invited,
        for_a_member=member_of(request) is not None,
    )
