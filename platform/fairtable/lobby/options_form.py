"""A game's house rules as forms that go inside another. `lobby/options_form.html` draws one."""

import json
from typing import Any

from django import forms
from django.conf import settings
from django.utils.html import escape
from django.utils.translation import gettext as _

from fairtable.foundation.texts import Paragraphs, is_blank, is_writable
from fairtable.lobby.queries.options import club_entries, club_options
from fairtable.tables.log import voice
from games.contract import About
from games.options import Options, Value, without_defaults
from games.venue import LONGEST_ENTRY, MOST_ENTRIES


class OptionsForm(forms.Form):
    """It starts at the club's options, and a field that is not sent keeps that value."""

    def __init__(self, about: About, data: Any = None, *, start_at: Options | None = None) -> None:
        self.about, self._start = about, {**club_options(about), **(start_at or {})}
        initial = {key: _as_sent(value) for key, value in self._start.items()}
        super().__init__(data, initial=initial, prefix=about.key)
        speak = voice().speak
        for option in about.options:
            self.fields[option.key] = forms.ChoiceField(
                label=speak(option.label),
                help_text=escape(speak(option.explanation)),
                choices=[(_as_sent(each.value), speak(each.label)) for each in option.choices],
                widget=forms.RadioSelect(attrs={"class": "choices"}),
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
