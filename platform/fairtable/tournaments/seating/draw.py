"""All that decides a round's seating, as one value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fairtable.tournaments.seating.values import Pair, Schedule, Seating, TableSizes


@dataclass(frozen=True)
class Draw:
    number: int
    players: Mapping[int, frozenset[int]]  # by division
    sizes: TableSizes
    earlier: Sequence[Seating]
    avoiding: frozenset[Pair]
    seed: str
    levels: Mapping[int, int] | None = None
    is_final: bool = False
    last_scheduled: int | None = None  # the number of a league's last round
    schedule: Schedule | None = None

    @property
    def count(self) -> int:
        return sum(map(len, self.players.values()))

    def made(self) -> Schedule:
        """This round and, for a league, those after it."""
        return {
            division: dict(enumerate(self._rounds_of(division), start=self.number))
            for division in sorted(self.players)
        }

    def _rounds_of(self, division: int) -> list[Seating]:
        # numpy and networkx are slow to load, and most processes never seat a round.
        from fairtable.tournaments.seating import league, rounds

        players, seed = self.players[division], f"{self.seed}:{self.number}:{division}"
        earlier, avoiding = self.earlier, self.avoiding
        if self.last_scheduled is None:
            return [
                rounds.seat_round(
                    players, self.sizes, earlier, seed, levels=self.levels, avoiding=avoiding
                )
            ]
        numbers = range(self.number, self.last_scheduled + 1)
        planned = (self.schedule or {}).get(division, {})
        if all(number in planned and planned[number].players == players for number in numbers):
            return [planned[number] for number in numbers]
        return league.schedule(
            players, self.sizes, len(numbers), seed, earlier=earlier, avoiding=avoiding
        )
