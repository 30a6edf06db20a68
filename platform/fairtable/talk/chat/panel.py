"""One chat, as a page shows it to one reader."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.models import Member
from accounts.permissions import require_unsanctioned
from fairtable.foundation.refused import Refused
from fairtable.presence.parts import DRAWN, Part, must_fetch
from fairtable.tables.models import Table
from fairtable.tables.queries import no_such_table
from fairtable.talk.blocks.models import Block
from fairtable.talk.chat import queries
from fairtable.talk.chat.models import LOBBY, Line, Room
from fairtable.talk.chat.queries import LINES_SHOWN

KEPT_SECONDS = 60  # how long an author's old picture may still show

_drawn = LocMemCache(__name__, {"TIMEOUT": KEPT_SECONDS, "OPTIONS": {"MAX_ENTRIES": 5000}})


@dataclass(eq=False)
class Panel:
    table: Table | None
    reader: Member | None
    room: Room | None = None
    lines: list[tuple[int, int, datetime]] | None = None  # if they have been read already

    @property
    def place(self) -> str:
        where = self.table or self.room
        return where.id if where else LOBBY

    @property
    def topic(self) -> str:
        is_fetched = self.table or must_fetch(self.reader)
        return queries.topic(self.place) if is_fetched else f"{DRAWN}{RoomChat.name}:{self.place}"

    @property
    def drawn_lines(self) -> list[str]:
        """Oldest first. Each is drawn once, for all its readers."""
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
        return queries.latest_lines(self.place, self.reader) if self.lines is None else self.lines


class RoomChat(Part):
    """The lobby's chat or a room's. A table's has few readers, who each fetch their own."""

    name = "chat"

    def __init__(self, key: str, members: Collection[Member] = ()) -> None:
        super().__init__(key, members)
        table, self._room = queries.table_and_room(key)
        if table:
            raise no_such_table()
        self._lines = queries.latest_lines(key, None)
        authors = {author for _line, author, _at in self._lines}
        blocks = Block.objects.filter(Q(member__in=authors) | Q(blocked__in=authors))
        # Everyone else is shown these very lines: a later one may be by someone they have blocked.
        self._special = authors.union(*blocks.values_list("member", "blocked"))
        self._panels: dict[Hashable, Panel] = {}

    @classmethod
    def topics(cls, key: str) -> list[str]:
        return [queries.topic(key)]

    def regions(self, member: Member | None) -> dict[str, Hashable]:
        is_special = member and (member.pk in self._special or member.is_muted)
        kind = get_language(), member if is_special else member and member.can_moderate
        panel = Panel(None, member, self._room, None if is_special else self._lines)
        return {"chat/drawn_lines.html": self._panels.setdefault(kind, panel)}
