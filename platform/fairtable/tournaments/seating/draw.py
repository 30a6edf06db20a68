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
    until_all_met: bool = False  # a new league finds its own length, up to `last_scheduled`
    last_round: int | None = None  # of a Swiss or a night, so that no round forces a repeat
    sides: int = 0  # at a table, in a game with partners
    pairs: frozenset[Pair] = frozenset()  # who stay partners

    @property
    def count(self) -> int:
        return sum(map(len, self.players.values()))

    @property
    def is_planned(self) -> bool:
        return self.last_scheduled is not None and all(map(self.planned_for, self.players))

    def made(self) -> Schedule:
        """This round and, for a league, those after it."""
        from fairtable.tournaments.seating import partners

        if self.sides:
            return partners.drawn(self)
        planned = {division: self._rounds_of(division) for division in sorted(self.players)}
        longest = max(map(len, planned.values()), default=0)
        return {
            division: dict(enumerate(self._lengthened(rounds, longest), start=self.number))
            for division, rounds in planned.items()
        }

    def planned_for(self, division: int) -> list[Seating]:
        """The rest of a league's schedule, if it was drawn for these very players."""
        planned = {} if self.until_all_met else (self.schedule or {}).get(division, {})
        numbers, players = (
            range(self.number, (self.last_scheduled or 0) + 1),
            self.players[division],
        )
        if all(number in planned and planned[number].players == players for number in numbers):
            return [planned[number] for number in numbers]
        return []

    def _lengthened(self, rounds: list[Seating], length: int) -> list[Seating]:
        """A division in which all have met plays on until the others have too."""
        from fairtable.tournaments.seating import league

        if not (more := length - len(rounds)):
            return rounds
        return rounds + league.schedule(
            rounds[0].players, self.sizes, more, self.seed, earlier=rounds, avoiding=self.avoiding
        )

    def _rounds_of(self, division: int) -> list[Seating]:
        # numpy and networkx are slow to load, and most processes never seat a round.
        from fairtable.tournaments.seating import league, rounds

        players, seed = self.players[division], f"{self.seed}:{self.number}:{division}"
        earlier, avoiding = self.earlier, self.avoiding
        if self.last_scheduled is None:
            seating = rounds.seat_round(
                players,
                self.sizes,
                earlier,
                seed,
                levels=self.levels,
                avoiding=avoiding,
                rounds_after=max(0, (self.last_round or 0) - self.number),
            )
            return [seating]
        numbers = range(self.number, self.last_scheduled + 1)
        if self.until_all_met:
            return league.until_all_met(players, self.sizes, len(numbers), seed, avoiding=avoiding)
        return self.planned_for(division) or league.schedule(
            players, self.sizes, len(numbers), seed, earlier=earlier, avoiding=avoiding
        )
