"""What seating is asked, and what it answers. A player is any number that stands for someone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]  # the smaller number first
TurnOrder: TypeAlias = tuple[int | None, ...]  # None is a computer player


@dataclass(frozen=True)
class Seating:
    """One round."""

    tables: tuple[TurnOrder, ...]
    byes: tuple[int, ...] = ()

    @property
    def players(self) -> set[int]:
        return {player for table in self.tables for player in people_at(table)} | set(self.byes)

    def with_substitute(self, old: int, new: int) -> "Seating":
        if new in self.players:
            return self
        return Seating(
            tuple(tuple(new if each == old else each for each in table) for table in self.tables),
            tuple(new if each == old else each for each in self.byes),
        )


Schedule: TypeAlias = dict[int, dict[int, Seating]]  # by division, then by the round's number


@dataclass(frozen=True)
class TableSizes:
    least: int  # the game cannot be played by fewer
    most: int
    prefers_computers: bool = False  # to byes

    def split(self, players: int) -> list[int]:
        """How many people sit at each table, largest first. Whoever is left over has a bye."""
        if players < 2:
            return []
        tables = -(-players // self.most)
        if players // tables < self.least and not self.prefers_computers and tables > 1:
            return [self.most] * (tables - 1)
        size, larger = divmod(players, tables)
        return [size + 1] * larger + [size] * (tables - larger)

    def rounds_to_meet_everyone(self, players: int) -> int:
        """At least. It is exact for tables of two."""
        meetings_a_round = sum(size * (size - 1) for size in self.split(players))
        return -(-players * (players - 1) // meetings_a_round) if meetings_a_round else 1

    def enough_going_on(self, tables: Sequence[int], byes: int, wanted: int) -> int:
        """More go on in a knockout than wanted, if the next round would be too small."""
        for most in range(wanted, self.most):
            if byes + sum(places_going_on(people, most) for people in tables) >= self.least:
                return most
        return wanted

    def rounds_of_a_knockout(self, players: int, going_on: int) -> int:
        rounds = 1
        while players > self.most:
            tables = self.split(players)
            players += sum(places_going_on(people, going_on) - people for people in tables)
            rounds += 1
        return rounds

    def filled(self, people: Iterable[int]) -> TurnOrder:
        """With the computer players that the game needs."""
        seated = tuple(people)
        return seated + (None,) * (self.least - len(seated))


def places_going_on(people: int, most: int) -> int:
    """Someone goes out at every table with two people, so the field always shrinks."""
    return max(1, min(most, people - 1))


def people_at(table: TurnOrder) -> list[int]:
    return [player for player in table if player is not None]


def meetings(rounds: Iterable[Seating]) -> Counter[Pair]:
    return Counter(
        pair
        for seating in rounds
        for table in seating.tables
        for pair in combinations(sorted(people_at(table)), 2)
    )
