"""The form that makes or changes a tournament."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.time_zones import zone_choices
from fairtable.foundation.durations import in_words
from fairtable.foundation.texts import Paragraphs
from fairtable.lobby.actions import TableRequest
from fairtable.lobby.forms import OptionsForm, speed_tiles, tile, tiles
from fairtable.tables.speeds import CONTROLS, TURN_LIMITS, Speed
from fairtable.tournaments import limits
from fairtable.tournaments.actions.announcing import (
    USUAL_BREAK_SECONDS,
    GameElsewhere,
    TournamentRequest,
)
from fairtable.tournaments.models import Format, Tournament
from fairtable.tournaments.queries.finding import table_sizes
from fairtable.tournaments.scoring import PRESETS
from games.contract import About

FORMATS = {
    Format.NIGHT: _("Whoever is here plays"),
    Format.SWISS: _("Leaders meet leaders"),
    Format.LEAGUE: _("Everyone meets everyone"),
    Format.KNOCKOUT: _("Each table's best go on"),
}
POINTS = {
    "even": _("Even steps, such as 4, 3, 2, 1"),
    "top_heavy": _("More for winning, such as 10, 6, 3, 1"),
    "wins_only": _("One point for a win"),
    "own": _("My own"),
}
BREAK_MINUTES = (0, 2, 5, 10, 15, 30, 60, 24 * 60)
ROUND_MINUTES = (15, 20, 30, 45, 60, 75, 90, 120, 180)
ROUND_DAYS = (1, 3, 7, 14, 21, 28, 42, 56, 84, 180)


def _number(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, required=False)


def _tick(label: Any, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _span(label: Any, help_text: Any = "") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, help_text=help_text, coerce=int, empty_value=None, required=False
    )


class TournamentForm(forms.Form):
    """Reads what was chosen. Whether it is allowed is for the action."""

    name = forms.CharField(label=_("Name of the tournament"))
    game_name = forms.CharField(
        label=_("Game"),
        help_text=_(
            "Any game at all, played at a real table or on another site. You type the results."
        ),
    )
    less_is_better = _tick(_("The lowest score wins"))
    needs_full_tables = _tick(_("The game needs full tables"))
    format = tiles(_("Format"))
    table_size = tiles(_("Players at a table"))
    speed = tiles(_("Speed"))
    rounds = _number(_("Rounds"), _("If empty: three, or as many as a league or a knockout needs."))
    day = forms.DateField(
        label=_("Day"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("If empty, it starts when you say."),
    )
    time = forms.TimeField(
        label=_("Time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    time_zone = forms.ChoiceField(label=_("Time zone"))
    weekly = _tick(
        _("Every week"),
        _("A club night comes again each week. Other formats play one round a week."),
    )
    moves_later_weeks = _tick(
        _("Move all later weeks too"), _("Otherwise a new day or time is for this week alone.")
    )
    description = Paragraphs(_("What players should know"), None, rows=3, required=False)
    season = forms.CharField(
        label=_("Season"),
        required=False,
        help_text=_("Tournaments with the same season add up to one table of standings."),
        widget=forms.TextInput({"list": "seasons"}),
    )
    most_entrants = _number(_("Places"), _("Later entries go on a waiting list."))
    break_seconds = _span(_("Break between rounds"))
    round_seconds = _span(
        _("Time limit for a round"), _("A game on this site is then scored as it stands.")
    )
    points = forms.ChoiceField(label=_("Points"), choices=list(POINTS.items()))
    own_points = forms.CharField(
        label=_("Points for each place"),
        required=False,
        max_length=100,
        help_text=_("From first to last at a full table, with spaces between: 5 3 2 0"),
    )
    best_results = _number(_("Results that count"), _("Each player's best. If empty, all of them."))
    divisions = _number(_("Divisions"), _("By Elo, unless you place players yourself."))
    going_on = _number(_("Players who go on from each table"), _("If empty, the better half."))
    final_table = _tick(_("End with a final table for the leaders"))
    rated = _tick(_("Rated: the games count for Elo"))
    prefers_computers = _tick(
        _("Use a computer player instead of a bye"),
        _("Otherwise someone sits out when the players do not fill the tables."),
    )
    previews_seating = _tick(_("Show me each seating first, so that I can swap players"))

    def __init__(
        self, about: About | None, data: Any, time_zone: str, existing: Tournament | None = None
    ) -> None:
        """With no `about`, the game is played elsewhere."""
        usual = {"format": Format.NIGHT, "table_size": about.usual_players if about else 4}
        usual |= {"speed": Speed.NORMAL, "rated": True, "time_zone": time_zone or "UTC"}
        usual |= {"break_seconds": USUAL_BREAK_SECONDS}
        super().__init__(data, initial=_values_of(existing) if existing else usual)
        self.terms = TableRequest(about.key, 0) if about else None
        if about and existing and existing.game_key == about.key:
            self.terms = existing.table_request
        start_at = self.terms.options if self.terms else None
        self.options = OptionsForm(about, data, start_at=start_at) if about else None
        is_asked = {
            ("game_name", "less_is_better", "needs_full_tables"): not about,
            # Real tables wait for the organiser, so they have no break.
            ("speed", "prefers_computers", "break_seconds"): about,
            ("rated",): about and about.can_be_rated,
            ("divisions", "going_on", "final_table"): not (about and about.sides),
            ("moves_later_weeks",): existing and existing.repeats_weekly,
        }
        for name in (name for names in is_asked if not is_asked[names] for name in names):
            del self.fields[name]
        for name, choices in self._choices(about).items():
            if isinstance(field := self.fields.get(name), forms.ChoiceField):
                field.choices = choices

    def is_valid(self) -> bool:
        return super().is_valid() and (self.options is None or self.options.is_valid())

    def clean_own_points(self) -> list[float]:
        if self.cleaned_data.get("points") != "own":
            return []
        # A comma followed by a digit is a French decimal point. Any other separates.
        words = re.split(r"(?:[\s;]|,(?!\d))+", self.cleaned_data["own_points"].strip(" ,;"))
        if len(words) == 1:
            words = words[0].split(",")
        try:
            return [float(word.replace(",", ".")) for word in words]
        except ValueError:
            raise forms.ValidationError(_("Write numbers with spaces between: 5 3 2 0")) from None

    def clean(self) -> None:
        day, time = self.cleaned_data.get("day"), self.cleaned_data.get("time")
        if (day is None) != (time is None) and not self.errors.keys() & {"day", "time"}:
            self.add_error("time" if day else "day", _("Give both a day and a time, or neither."))

    def as_request(self) -> TournamentRequest:
        chosen = dict(self.cleaned_data)
        day, time, own_points = chosen.pop("day"), chosen.pop("time"), chosen.pop("own_points")
        if day:
            chosen["starts_at"] = datetime.combine(day, time, ZoneInfo(chosen["time_zone"]))
        chosen["game"] = self._game(chosen)
        chosen["table_size"] = int(chosen["table_size"])
        chosen["points"] = own_points if chosen["points"] == "own" else chosen["points"]
        return TournamentRequest(**{k: value for k, value in chosen.items() if value is not None})

    def _game(self, chosen: dict[str, Any]) -> TableRequest | GameElsewhere:
        """Takes its fields out of `chosen`."""
        if self.terms is None or self.options is None:
            more_is_better, chosen["break_seconds"] = not chosen.pop("less_is_better"), 0
            return GameElsewhere(
                chosen.pop("game_name"), more_is_better, chosen.pop("needs_full_tables")
            )
        terms = replace(self.terms, rated=chosen.pop("rated", False), options=self.options.chosen)
        if (speed := chosen.pop("speed")) == Speed.CUSTOM:
            return terms
        return replace(terms, speed=speed, clock=None, pace=None)

    def _choices(self, about: About | None) -> dict[str, list[tuple[Any, Any]]]:
        sizes = table_sizes(about) if about else limits.TABLE_SIZES
        own_clock = [Speed.CUSTOM] if self.terms and (self.terms.clock or self.terms.pace) else []
        limit_minutes = [*ROUND_MINUTES, *(days * 24 * 60 for days in ROUND_DAYS)]
        live = _("Live, in one sitting"), speed_tiles([*CONTROLS, *own_clock])
        slow = _("Turn-based, over days"), speed_tiles(map(Speed, TURN_LIMITS))
        return {
            "format": [(each.value, tile(each.label, gist)) for each, gist in FORMATS.items()],
            "table_size": [(size, size) for size in sizes],
            "speed": [live, slow] if about and about.can_be_turn_based else [live],
            "time_zone": zone_choices(self.initial["time_zone"], self.data.get("time_zone")),
            "break_seconds": self._spans("break_seconds", BREAK_MINUTES),
            "round_seconds": [("", _("No limit")), *self._spans("round_seconds", limit_minutes)],
        }

    def _spans(self, name: str, minutes: Iterable[int]) -> list[tuple[int, str]]:
        """With the tournament's own, which a program may have chosen."""
        seconds = {60 * count for count in minutes}
        seconds.add(self.initial.get(name) or min(seconds))
        return [
            (span, in_words(timedelta(seconds=span)) if span else gettext("No break"))
            for span in sorted(seconds)
        ]


def _values_of(tournament: Tournament) -> dict[str, Any]:
    same = TournamentForm.base_fields.keys() & vars(tournament).keys()
    points, size = tournament.points, tournament.table_size
    values = {name: getattr(tournament, name) for name in same} | {
        "less_is_better": not tournament.more_is_better,
        "needs_full_tables": tournament.least_table_size == size > 2,
        "weekly": tournament.weekly_from is not None,
        "season": tournament.season.name if tournament.season else "",
        "points": next((name for name in PRESETS if PRESETS[name](len(points)) == points), "own"),
        "own_points": " ".join(f"{each:g}" for each in points),
        "final_table": tournament.has_final,
        "speed": Speed.NORMAL,
    }
    if tournament.starts_at:
        local = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
        values |= {"day": local.date(), "time": local.time()}
    if not tournament.is_elsewhere:
        values |= {"speed": tournament.speed.value, "rated": tournament.table_request.rated}
    return values
