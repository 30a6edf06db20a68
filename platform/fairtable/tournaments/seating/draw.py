"""All that decides a round's seating, as one value.

In a game with partners, pairs are made first, and each is then drawn as one player.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeAlias

from fairtable.tournaments.seating.values import Pair, Schedule, Seating, TableSizes, meetings

Sides: TypeAlias = Mapping[int, tuple[int, ...]]  # by the player who stands for each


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
    def everyone(self) -> set[int]:
        return {player for division in self.players.values() for player in division}

    @property
    def is_playable(self) -> bool:
        return len(self.everyone) >= 2

    @property
    def is_planned(self) -> bool:
        return self.last_scheduled is not None and all(map(self.planned_for, self.players))

    def made(self) -> Schedule:
        """This round and, for a league, those after it."""
        if self.sides:
            return _drawn_as_pairs(self)
        planned = {division: self._rounds_of(division) for division in sorted(self.players)}
        longest = max(map(len, planned.values()), default=0)
        return {
            division: dict(enumerate(self._lengthened(rounds, longest), start=self.number))
            for division, rounds in planned.items()
        }

    def planned_for(self, division: int) -> list[Seating]:
        """The rest of a league's schedule, if it was drawn for these very players."""
        planned = {} if self.until_all_met else (self.schedule or {}).get(division, {})
        numbers = range(self.number, (self.last_scheduled or 0) + 1)
        players = self.players[division]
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
        sizes, earlier, avoiding = self.sizes, self.earlier, self.avoiding
        if self.last_scheduled is None:
            after = max(0, (self.last_round or 0) - self.number)
            return [rounds.seat_round(players, sizes, earlier, seed, self.levels, avoiding, after)]
        numbers = range(self.number, self.last_scheduled + 1)
        if self.until_all_met:
            return league.until_all_met(players, sizes, len(numbers), seed, avoiding=avoiding)
        return self.planned_for(division) or league.schedule(
            players, sizes, len(numbers), seed, earlier=earlier, avoiding=avoiding
        )


def paired(
    singles: Sequence[int], avoiding: Collection[Pair], had: Mapping[Pair, int]
) -> list[tuple[int, ...]]:
    """Neighbours in the list, unless they are kept apart or have been partners. One may be left."""
    left, sides = list(singles), list[tuple[int, ...]]()
    while len(left) > 1:
        one = left.pop(0)
        pairs = [(min(one, other), max(one, other)) for other in left]
        pair = min(pairs, key=lambda pair: (pair in avoiding, had.get(pair, 0)))
        del left[pairs.index(pair)]
        sides.append(pair)
    return sides + [(alone,) for alone in left]


def _drawn_as_pairs(draw: Draw) -> Schedule:
    [(division, players)] = draw.players.items()
    if planned := draw.planned_for(division):
        return {division: dict(enumerate(planned, start=draw.number))}
    sides = _sides(draw, players)
    if len(sides) == 1:  # one pair is left, and it plays the computer
        return {division: {draw.number: _of_players(Seating((tuple(sides),)), sides, draw.sides)}}
    first = {player: first for first, side in sides.items() for player in side}
    between = (
        (first[one], first[other]) for one, other in draw.avoiding if {one, other} <= players
    )
    of_sides = replace(
        draw,
        players={division: frozenset(sides)},
        sizes=TableSizes(draw.sides, draw.sides, draw.sizes.prefers_computers),
        earlier=[_of_sides(seating, sides) for seating in draw.earlier],
        avoiding=frozenset((min(pair), max(pair)) for pair in between if pair[0] != pair[1]),
        schedule=None,
        sides=0,
    )
    rounds = of_sides.made()[division]
    return {division: {n: _of_players(each, sides, draw.sides) for n, each in rounds.items()}}


def _sides(draw: Draw, players: frozenset[int]) -> Sides:
    sides: list[tuple[int, ...]] = [pair for pair in sorted(draw.pairs) if set(pair) <= players]
    singles = sorted(players.difference(*sides))
    if len(players) == 2:  # two who are no pair would rather play each other than the computer
        return {side[0]: side for side in sides or [(single,) for single in singles]}
    Random(f"{draw.seed}:{draw.number}").shuffle(singles)
    # Whoever has had a computer for a partner is the first to be given a person.
    tables = (table for seating in draw.earlier for table in seating.tables)
    earlier = [table[side :: draw.sides] for table in tables for side in range(draw.sides)]
    alone = [player for side in earlier if None in side for player in side]
    singles.sort(key=lambda player: (-alone.count(player), (draw.levels or {}).get(player, 0)))
    sides += paired(singles, draw.avoiding, meetings([Seating(tuple(earlier))]))
    return {side[0]: side for side in sides}


def _of_sides(seating: Seating, sides: Sides) -> Seating:
    return Seating(
        tuple(tuple(each for each in table if each in sides) for table in seating.tables),
        tuple(each for each in seating.byes if each in sides),
    )


def _of_players(seating: Seating, sides: Sides, count: int) -> Seating:
    """Sides take the seats in turn, and a computer player takes any that is left."""
    tables = []
    for table in seating.tables:
        seats: list[int | None] = [None] * (2 * count)
        for at, first in enumerate(table):
            for partner, player in enumerate(() if first is None else sides[first]):
                seats[at + partner * count] = player
        tables.append(tuple(seats))
    return Seating(tuple(tables), tuple(each for first in seating.byes for each in sides[first]))
