"""A game's log, in the reader's language."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from typing import Any

from django.utils import translation
from django.utils.translation import trans_real

from fairtable.core.templatetags.ui import money
from fairtable.matches.models import Table
from games import messages


@dataclass(frozen=True)
class Entry:
    version: int
    seat: int | None  # whose move it tells of; None for a remark
    text: str
    made_at: datetime
    took_ms: int | None  # on a move's first line

    def as_json(self) -> dict[str, Any]:
        return {"version": self.version, "seat": self.seat, "text": self.text}


def voice(names: Sequence[str] = ()) -> messages.Voice:
    """Speaks the rules' messages in the active language, with these names for the seats."""
    return voice_in(translation.get_language(), names)


def voice_in(language: str, names: Sequence[str]) -> messages.Voice:
    """Switching the active language is slow, and views are spoken on every move."""
    catalog = trans_real.translation(language)
    dollars = partial(_money_in, language)
    return messages.Voice(names.__getitem__, dollars, catalog.gettext, catalog.ngettext)


@lru_cache(maxsize=4096)
def _money_in(language: str, dollars: int) -> str:
    with translation.override(language):
        return money(dollars)


def whole_log(table: Table) -> list[Entry]:
    speaker = voice([seat.name for seat in table.seats.select_related("member")])

    def spoken(line: Any) -> str:
        return speaker.speak(messages.from_json(line))

    entries = [
        Entry(move.version, move.seat, spoken(line), move.made_at, None if index else move.took_ms)
        for move in table.moves.defer("move")
        for index, line in enumerate(move.lines)
    ]
    entries += [
        Entry(remark.version, None, spoken(remark.line), remark.made_at, None)
        for remark in table.remarks.order_by("id")
    ]
    return sorted(entries, key=lambda entry: entry.version)
