"""What the replay shows of a review."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from accounts.models import Member
from fairtable.core.templatetags.charts import Series
from fairtable.matches import history
from fairtable.matches.log import voice
from fairtable.matches.models import Seat, Table
from fairtable.pages.playback.replay import frame_of
from fairtable.reviews import queries
from fairtable.reviews.models import Review
from games import messages
from games.contract import Json


@dataclass(frozen=True)
class Moment:
    version: int
    points: int  # of the chance of winning, out of a hundred
    played: list[str]
    better: list[str]
    left: str  # where it stands along the chart, in percent

    @property
    def number(self) -> int:
        """As the replay counts moves."""
        return self.version + 1


class Panel:
    def __init__(self, table: Table, viewer: Member | None) -> None:
        self.table, self.seats = table, list(table.seats.all())
        self.review = Review.objects.filter(table=table).first()
        self.is_ready = bool(self.review and self.review.is_ready)
        self.own_seat = next((s for s in self.seats if viewer and s.member_id == viewer.pk), None)
        self._voice = voice([seat.name for seat in self.seats])

    @cached_property
    def why_not(self) -> str:
        return "" if self.is_ready else queries.why_not_reviewable(self.table)

    @cached_property
    def is_being_made(self) -> bool:
        return bool(self.review and not self.is_ready and queries.is_being_made(self.review))

    @cached_property
    def players(self) -> list[tuple[Seat, list[Moment]]]:
        """The people who played, the viewer first, each with their costliest decisions."""
        people = [seat for seat in self.seats if not seat.is_computer]
        people.sort(key=lambda seat: seat != self.own_seat)
        return [(seat, [*map(self._moment, self._mistakes(seat))]) for seat in people]

    @property
    def series(self) -> list[Series]:
        assert self.review
        by_seat = zip(*self.review.chances, strict=True)
        return [
            Series(seat.name, [100 * chance for chance in chances])
            for seat, chances in zip(self.seats, by_seat, strict=True)
        ]

    @property
    def for_the_script(self) -> Json:
        """The chances, and by version the position that the better move would have led to."""
        assert self.review
        states = list(history.positions(self.table))
        mistakes = [mistake for seat in self.seats for mistake in self._mistakes(seat)]
        return {
            "chances": self.review.chances,
            "better": {m["version"]: self._instead(states[m["version"]], m) for m in mistakes},
        }

    def _mistakes(self, seat: Seat) -> list[Json]:
        assert self.review
        return queries.moments(self.review, self.seats.index(seat))

    def _moment(self, mistake: Json) -> Moment:
        return Moment(
            version=mistake["version"],
            points=round(100 * mistake["loss"]),
            played=self._spoken(mistake["played_words"]),
            better=self._spoken(mistake["better_words"]),
            left=f"{100 * mistake['version'] / self.table.version:.1f}",
        )

    def _instead(self, state: Any, mistake: Json) -> Json:
        rules, seat, version = self.table.rules, mistake["seat"], mistake["version"] + 1
        step = rules.apply(state, seat, mistake["better"])
        log = [{"version": version, "seat": seat, "text": self._voice.speak(x)} for x in step.log]
        return {"frame": frame_of(rules, step.state, range(len(self.seats))), "log": log}

    def _spoken(self, stored: list[Any]) -> list[str]:
        return [self._voice.speak(messages.from_json(sentence)) for sentence in stored]
