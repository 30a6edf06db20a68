"""One chat, as a page shows it to one reader."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.core.cache.backends.locmem import LocMemCache
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.models import Member
from accounts.right_to_write import require_unsanctioned
from fairtable.foundation.refused import Refused
from fairtable.tables.models import Table
from fairtable.talk.chat import queries
from fairtable.talk.chat.models import LOBBY, Line, Room
from fairtable.talk.chat.queries import LINES_SHOWN

KEPT_SECONDS = 60  # how long an author's old picture may still show

_drawn = LocMemCache(__name__, {"TIMEOUT": KEPT_SECONDS, "OPTIONS": {"MAX_ENTRIES": 5000}})


@dataclass
class Panel:
    table: Table | None
    reader: Member | None
    room: Room | None = None

    @property
    def place(self) -> str:
        where = self.table or self.room
        return where.id if where else LOBBY

    @property
    def topic(self) -> str:
        return queries.topic(self.place)

    @property
    def drawn_lines(self) -> list[str]:
        """Oldest first. Every reader asks again after each line, so each is drawn once for all."""
        shown, language = self._latest[:LINES_SHOWN][::-1], get_language()
        is_guest = self.reader is not None and self.reader.is_guest
        kind = f"{self.can_hide}:{is_guest}"
        keys = {
            pk: f"{language}:{pk}:{at.timestamp()}:{self._can_act(by)}:{kind}"
            for pk, by, at in shown
        }
        drawn = _drawn.get_many(keys.values())
        missing = [pk for pk, key in keys.items() if key not in drawn]
        lines = (
            Line.objects.select_related("author__presence").filter(pk__in=missing)
            if missing
            else []
        )
        for line in lines:
            context = {"line": line, "place": self.place, "can_act": self._can_act(line.author_id)}
            drawn[keys[line.pk]] = html = render_to_string(
                "chat/line.html", context | {"chat": self, "for_a_guest": is_guest}
            )
            _drawn.set(keys[line.pk], html)
        return [drawn[key] for key in keys.values() if key in drawn]

    @property
    def can_hide(self) -> bool:
        return self.reader is not None and self.reader.can_moderate

    @property
    def has_earlier_lines(self) -> bool:
        return len(self._latest) > LINES_SHOWN

    @cached_property
    def why_silent(self) -> str | None:
        if self.reader is None:
            return None
        try:
            require_unsanctioned(self.reader)
        except Refused as refusal:
            return refusal.message
        return queries.why_silent(self.reader, self.table)

    def _can_act(self, author_id: int) -> bool:
        """Whether the reader may report or block this author."""
        return self.reader is not None and self.reader.is_member and self.reader.pk != author_id

    @cached_property
    def _latest(self) -> list[tuple[int, int, datetime]]:
        if queries.is_shut_out(self.reader, self.table):
            return []
        return queries.latest_lines(self.place, self.reader)
