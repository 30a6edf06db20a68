"""One chat, as a page shows it to one reader."""

from dataclasses import dataclass
from functools import cached_property

from accounts.models import Member
from fairtable.chat import queries, writing
from fairtable.chat.models import Line
from fairtable.core.refused import Refused
from fairtable.matches.models import Table

LINES_SHOWN = 50


@dataclass
class Panel:
    table: Table | None
    reader: Member | None

    @property
    def table_id(self) -> str | None:
        return self.table.id if self.table else None

    @property
    def place(self) -> str:
        return self.table_id or queries.LOBBY

    @property
    def topic(self) -> str:
        return queries.topic(self.table_id)

    @property
    def lines(self) -> list[Line]:
        return self._latest[:LINES_SHOWN][::-1]

    @property
    def has_earlier_lines(self) -> bool:
        return len(self._latest) > LINES_SHOWN

    @cached_property
    def why_silent(self) -> str | None:
        if self.reader is None:
            return None
        try:
            writing.require_unsanctioned(self.reader)
        except Refused as refusal:
            return refusal.message
        return queries.why_silent(self.reader, self.table)

    @cached_property
    def _latest(self) -> list[Line]:
        return list(queries.history(self.table_id, self.reader)[: LINES_SHOWN + 1])
