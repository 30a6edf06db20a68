"""The terms of a new table, and a game's house rules, which also go inside other forms."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.forms.boundfield import BoundWidget
from django.utils.html import escape, format_html
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.queries import site_settings
from fairtable.foundation.templatetags.ui import duration
from fairtable.foundation.texts import Paragraphs, is_blank, is_writable
from fairtable.lobby.actions import TableRequest
from fairtable.lobby.queries import club_entries, club_options
from fairtable.tables.log import voice
from fairtable.tables.speeds import CONTROLS, TURN_LIMITS, Speed, TimeControl
from games.abilities import abilities_of
from games.contract import About
from games.options import Options, Value, without_defaults
from games.tools.registry import GAMES
from games.venue import LONGEST_ENTRY, MOST_ENTRIES

CLOCK_FIGURES = ("start", "increment", "move", "overdraft")


def tiles(label: Any, choices: Any = (), **more: Any) -> forms.ChoiceField:
    widget = forms.RadioSelect(attrs={"class": "choices"})
    return forms.ChoiceField(label=label, choices=choices, widget=widget, **more)


def tile(name: Any, detail: Any) -> str:
    return format_html("<strong>{}</strong> <small>{}</small>", name, detail)


def _speed_detail(speed: Speed) -> str:
    if control := CONTROLS.get(speed):
        return f"{duration(control.start)} + {duration(control.increment)}"
    if turns := TURN_LIMITS.get(speed):
        return gettext("%(time)s in reserve") % {"time": duration(turns.reserve)}
    return gettext("Never rated") if speed == Speed.NONE else gettext("Your own figures")


def speed_tiles(speeds: Iterable[Speed]) -> list[tuple[str, str]]:
    return [(speed.value, tile(speed.label, _speed_detail(speed))) for speed in speeds]


class TableForm(forms.Form):
    """Reads what was chosen. Whether it is allowed is for the action that opens the table."""

    seats = tiles(_("Seats"))
    speed = tiles(_("Speed"))
    start = forms.IntegerField(label=_("Seconds at the start"), required=False)
    increment = forms.IntegerField(label=_("Seconds added each turn"), required=False)
    move = forms.IntegerField(label=_("Seconds for one move"), required=False)
    overdraft = forms.IntegerField(
        label=_("Seconds of overdraft"),
        help_text=_("How far a clock may go below zero before its player can be expelled."),
        required=False,
    )
    stakes = tiles(_("Stakes"))
    take_backs = forms.BooleanField(
        label=_("Allow take-backs in a rated game"),
        help_text=_("Every player must agree to each. A friendly game always allows them."),
        required=False,
    )
    language = tiles(_("Language of the game"), settings.LANGUAGES, required=False)
    access = tiles(_("Who can join"))
    if_someone_goes = tiles(_("If someone leaves"), required=False)
    min_reputation = forms.IntegerField(label=_("Least reputation"), required=False)
    min_elo = forms.IntegerField(label=_("Lowest Elo"), required=False)
    max_elo = forms.IntegerField(label=_("Highest Elo"), required=False)

    def __init__(
        self, about: About, data: Any = None, *, speed: str | None = None, seats: str | None = None
    ) -> None:
        usual = {
            "seats": seats if seats and seats in map(str, about.players) else about.usual_players,
            "speed": speed if speed in Speed.values and about.can_be_turn_based else Speed.NORMAL,
            "stakes": "rated",
            "access": "public",
            "if_someone_goes": "stand_in" if site_settings().has_stand_ins else "zombie",
            "language": get_language(),
            **asdict(CONTROLS[Speed.NORMAL]),
        }
        super().__init__(data, initial=usual)
        self.fields["stakes"].required = about.can_be_rated
        self.about, self.options = about, OptionsForm(about, data)
        choices: dict[str, list[tuple[Any, Any]]] = {
            "seats": [(count, count) for count in about.players],
            "speed": speed_tiles(
                speed for speed in Speed if about.can_be_turn_based or speed not in TURN_LIMITS
            ),
            "stakes": [
                ("rated", tile(_("Rated"), _("Counts for Elo"))),
                ("friendly", tile(_("Friendly"), _("Just for fun"))),
            ],
            "if_someone_goes": [
                ("zombie", tile(_("Zombie"), _("Their seat makes neutral moves"))),
                ("stand_in", tile(_("Stand-in"), _("A computer player carries on"))),
            ],
            "access": [
                ("public", tile(_("Public"), _("Listed in the lobby"))),
                ("link", tile(_("By link"), _("Whoever has its link"))),
            ],
        }
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField) and name in choices:
                field.choices = choices[name]

    def is_valid(self) -> bool:
        return super().is_valid() and self.options.is_valid()

    def clean(self) -> None:
        for name in CLOCK_FIGURES:
            if self.cleaned_data.get("speed") != Speed.CUSTOM:
                self.errors.pop(name, None)  # out of sight, and not used
            elif name not in self.errors and self.cleaned_data[name] is None:
                self.add_error(name, _("A custom clock needs all four figures."))

    @property
    def live_speeds(self) -> list[BoundWidget]:
        return [radio for radio in self["speed"] if radio.data["value"] not in TURN_LIMITS]

    @property
    def turn_based_speeds(self) -> list[BoundWidget]:
        return [radio for radio in self["speed"] if radio.data["value"] in TURN_LIMITS]

    @property
    def offers_take_backs(self) -> bool:
        return self.about.can_be_rated and abilities_of(GAMES[self.about.key]).can_take_back

    @property
    def has_unusual_speed(self) -> bool:
        return str(self["speed"].value()) != Speed.NORMAL

    @property
    def has_unusual_company(self) -> bool:
        """A form that comes back unfolds that part if it holds an error or a choice."""
        folded = {"stakes", "take_backs", "access", "if_someone_goes"}
        folded |= {"min_reputation", "min_elo", "max_elo"}
        sent = [name for name in self.changed_data if name in self.data]
        return self.is_bound and not folded.isdisjoint([*self.errors, *sent])

    def as_request(self) -> TableRequest:
        chosen = self.cleaned_data
        custom = chosen["speed"] == Speed.CUSTOM
        return TableRequest(
            game=self.about.key,
            seats=int(chosen["seats"]),
            speed=chosen["speed"],
            clock=TimeControl(**{name: chosen[name] for name in CLOCK_FIGURES}) if custom else None,
            rated=chosen["stakes"] == "rated",
            private=chosen["access"] == "link",
            stand_in={"stand_in": True, "zombie": False}.get(chosen["if_someone_goes"]),
            take_backs=chosen["take_backs"],
            min_reputation=chosen["min_reputation"],
            min_elo=chosen["min_elo"],
            max_elo=chosen["max_elo"],
            options=self.options.chosen,
            language=chosen["language"] or None,
        )


class OptionsForm(forms.Form):
    """It starts at the club's options, and a field that is not sent keeps that value."""

    def __init__(self, about: About, data: Any = None, *, start_at: Options | None = None) -> None:
        self.about, self._start = about, {**club_options(about), **(start_at or {})}
        initial = {key: _as_sent(value) for key, value in self._start.items()}
        super().__init__(data, initial=initial, prefix=about.key)
        speak = voice().speak
        for option in about.options:
            choices = [(_as_sent(each.value), speak(each.label)) for each in option.choices]
            self.fields[option.key] = tiles(
                speak(option.label),
                choices,
                help_text=escape(speak(option.explanation)),
                required=False,
            )

    @property
    def chosen(self) -> dict[str, Value]:
        """A value for each option. It means nothing while the form has errors."""
        return {
            option.key: next(
                (value for value in option.values if _as_sent(value) == self[option.key].value()),
                self._start[option.key],
            )
            for option in self.about.options
        }

    @property
    def is_unusual(self) -> bool:
        """Then it is unfolded, so that nobody opens a table under rules that they missed."""
        return bool(self.errors or without_defaults(self.about.options, self.chosen))


def _as_sent(value: Value) -> str:
    return value if isinstance(value, str) else json.dumps(value)


class _Entries(Paragraphs):
    def clean(self, value: Any) -> list[str]:
        lines = (" ".join(line.split()) for line in super().clean(value).splitlines())
        entries = list(dict.fromkeys(line for line in lines if not is_blank(line)))
        if len(entries) > MOST_ENTRIES:
            message = _("A list can have %(most)s lines. This one has %(count)s.")
            raise forms.ValidationError(message % {"most": MOST_ENTRIES, "count": len(entries)})
        for entry in entries:
            if not is_writable(entry):
                message = _("The text holds a control character that cannot be shown.")
                raise forms.ValidationError(message)
            if len(entry) > LONGEST_ENTRY:
                message = _("A line can have %(most)s characters. This one is longer: %(line)s…")
                figures = {"most": LONGEST_ENTRY, "line": entry[:LONGEST_ENTRY]}
                raise forms.ValidationError(message, params=figures)
        return entries


class ClubListsForm(forms.Form):
    """What the owner adds to a game's lists: a box for each list in each language."""

    def __init__(self, about: About, data: Any = None) -> None:
        super().__init__(data, prefix="lists")
        speak, stored = voice().speak, club_entries(about)
        self._names: dict[tuple[str, str], str] = {}
        for each in about.club_lists:
            for code, language in settings.LANGUAGES:
                name = self._names[each.key, code] = f"{each.key}-{code}"
                self.fields[name] = _Entries(
                    f"{speak(each.label)} ({language})",
                    None,
                    rows=6,
                    required=False,
                    help_text=escape(f"{speak(each.explanation)} {_('Write one on each line.')}"),
                    initial="\n".join(stored.get((each.key, code), ())),
                )

    @property
    def entries(self) -> dict[tuple[str, str], list[str]]:
        return {place: self.cleaned_data[name] for place, name in self._names.items()}
