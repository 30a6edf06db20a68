from dataclasses import dataclass

from fairtable.background.events import Event


@dataclass(frozen=True)
class ReviewMade(Event):
    table_id: str
