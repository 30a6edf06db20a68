from decimal import Decimal
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Member
from accounts.queries import member_named
from fairtable.play_log import limits
from fairtable.play_log.actions import Named, PlayRequest
from fairtable.play_log.models import Ending, Play
from fairtable.play_log.results import Result

ROWS_SHOWN = 4


class ScoreField(forms.DecimalField):
    def __init__(self, score: float | None = None) -> None:
        super().__init__(
            label=_("Score"),
            required=False,
            decimal_places=limits.SCORE_DECIMALS,
            initial=None if score is None else Decimal(f"{score:.12g}"),
        )

    def clean(self, value: Any) -> Any:
        """It is checked as a decimal, for its places, and kept as a float."""
        return None if (score := super().clean(value)) is None else float(score)


class PlayerForm(forms.Form):
    name = forms.CharField(required=False, max_length=limits.LONGEST_NAME)
    score = ScoreField()
    rank = forms.IntegerField(label=_("Place"), required=False, min_value=1)
    team = forms.CharField(label=_("Team"), required=False, max_length=limits.LONGEST_NAME)
    is_guest = forms.BooleanField(label=_("Not a member"), required=False)

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("name") == "" and (typed.get("score") is not None or typed.get("rank")):
            self.add_error("name", _("Say whose result this is."))

    @property
    def is_used(self) -> bool:
        return bool(self["name"].value() or self.errors)


class PlayForm(forms.Form):
    """Reads what was typed. Whether it is a result is for the action."""

    game = forms.CharField(
        label=_("Game"), widget=forms.TextInput({"list": "titles", "autocomplete": "off"})
    )
    date = forms.DateField(label=_("Day"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    ending = forms.ChoiceField(label=_("Result"), choices=Ending.choices)
    has_details = forms.BooleanField(
        label=_("Teams, or a visitor with a member's name"), required=False
    )
    edition = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: Any, member: Member, play: Play | None, is_again: bool = False
    ) -> None:
        """It starts from `play`: all of it, or its game and players if they play again."""
        initial: dict[str, Any] = {"date": timezone.localdate(), "ending": Ending.HIGHEST}
        players: list[dict[str, Any]] = [{"name": member.name}]
        self.member, self.known = member, {}
        if play:
            self.known = {each.name: each.member for each in play.players.all() if each.member}
            players = _players_of(play, member, with_results=not is_again)
            has_details = any(each["team"] or each["is_guest"] for each in players)
            initial |= {"game": play.title.name, "ending": play.ending, "has_details": has_details}
            initial |= {} if is_again else {"date": play.date, "edition": play.edition}
        super().__init__(data, initial=initial)
        rows = [
            PlayerForm(data, prefix=str(at), initial=players[at] if at < len(players) else None)
            for at in range(limits.MOST_PLAYERS)
        ]
        shown = max(ROWS_SHOWN, *(at + 1 for at, row in enumerate(rows) if row.is_used), 0)
        self.rows, self.first_rows, self.more_rows = rows, rows[:shown], rows[shown:]

    def is_valid(self) -> bool:
        return super().is_valid() and all(row.is_valid() for row in self.rows)

    def as_request(self) -> PlayRequest:
        chosen = self.cleaned_data
        players = [self._named(row.cleaned_data) for row in self.rows if row.cleaned_data["name"]]
        return PlayRequest(chosen["game"], chosen["date"], chosen["ending"], players)

    def _named(self, typed: dict[str, Any]) -> Named:
        has_details, name = self.cleaned_data["has_details"], typed["name"]
        is_guest = has_details and typed["is_guest"]
        member = None if is_guest else self.known.get(name) or member_named(name, self.member)
        result = Result(typed["rank"], typed["score"], typed["team"] * has_details)
        return Named(member or name, result)


def _players_of(play: Play, viewer: Member, *, with_results: bool) -> list[dict[str, Any]]:
    return [
        {
            "name": player.name,
            "team": player.team,
            "is_guest": bool(player.guest and member_named(player.guest, viewer)),
            "score": ScoreField(player.score).initial if with_results else None,
            "rank": player.rank if with_results and play.ending == Ending.PLACES else None,
        }
        for player in play.players.all()
    ]
