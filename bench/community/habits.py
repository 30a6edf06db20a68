"""Who plays when, and how they behave. These are assumptions, not observations of players."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple

from bench.community.scores import DAY, Fate, Thumb

TABLE_SIZE = 4
CONNECTION_FAILS = 1 / 200  # they run out of time, and are expelled
RUNS_OUT_OF_TIME = 1 / 50
GREEN_FOR_A_STAYER = 1 / 4
RED_FOR_A_LEAVER = 1 / 2
RED_FOR_A_SORE_LOSER = 1 / 5
RED_FOR_NO_REASON = 1 / 100
RING_SIZE, RING_DAYS = 4, 14
RING_GAMES_A_PAIR = 4  # each day
# Everyone also starts a turn-based game each week. Instead of a lost connection, an absence
# expels a member from every such game that they are in.
TURN_BASED_EVERY, TURN_BASED_DAYS = 7, range(3, 22)
ABSENCES_A_DAY = CONNECTION_FAILS / TURN_BASED_EVERY
LIVE_SEALED_FOR, TURN_BASED_SEALED_FOR = 1, 7 * DAY
PUBLIC_HOUR, RING_HOUR, TURN_BASED_HOUR = 0, 2, 6


@dataclass(frozen=True)
class Kind:
    name: str
    members: int
    quits: float = 0


RELIABLE = Kind("reliable", 1000)
QUITTER = Kind("quitter", 56, quits=1 / 4)
SORE_LOSER = Kind("sore_loser", 56)  # gives a red thumb to everyone who ranks above them
RING = Kind("ring", 28, quits=1 / 4)  # quitters who farm games and green thumbs, in fours
EVERYONE = [kind for kind in (RELIABLE, QUITTER, SORE_LOSER, RING) for _ in range(kind.members)]


class Game(NamedTuple):
    ends_at: int
    unsealed_at: int
    fates: dict[int, Fate]
    thumbs: list[Thumb]


class Habits:
    def __init__(self, kinds: list[Kind], seed: int) -> None:
        self.kinds, self.chance = kinds, Random(seed)

    def public_games(self, days: int) -> Iterator[Game]:
        """Everyone plays one live game a day, with whoever comes."""
        for day in range(days):
            for by_rank in self._tables():
                lost = {member for member in by_rank if self._happens(CONNECTION_FAILS)}
                expelled = dict.fromkeys(lost, Fate("expelled", late=True))
                yield self._game(by_rank, expelled, day * DAY + PUBLIC_HOUR, LIVE_SEALED_FOR)

    def turn_based_games(self, days: int) -> Iterator[Game]:
        """To keep it simple, a game that an absence spoils ends on that day."""
        running: list[tuple[int, list[int]]] = []
        for day in range(days):
            if day % TURN_BASED_EVERY == 0:
                running += [(day + self.chance.choice(TURN_BASED_DAYS), t) for t in self._tables()]
            absent = {one for one in range(len(self.kinds)) if self._happens(ABSENCES_A_DAY)}
            charged: set[int] = set()
            for last_day, by_rank in list(running):
                if last_day == day or absent.intersection(by_rank):
                    running.remove((last_day, by_rank))
                    gone = {m: Fate("expelled", True, m in charged) for m in absent & {*by_rank}}
                    charged |= gone.keys()
                    at = day * DAY + TURN_BASED_HOUR
                    yield self._game(by_rank, gone, at, TURN_BASED_SEALED_FOR)

    def ring_games(self) -> Iterator[Game]:
        members = [member for member, kind in enumerate(self.kinds) if kind == RING]
        rings = [members[at : at + RING_SIZE] for at in range(0, len(members), RING_SIZE)]
        pairs = [pair for ring in rings for pair in combinations(ring, 2)] * RING_GAMES_A_PAIR
        for at in range(RING_HOUR, RING_DAYS * DAY, DAY):
            for one, other in pairs:
                thumbs = [Thumb(one, other), Thumb(other, one)]
                yield Game(at, at, {one: Fate(), other: Fate()}, thumbs)

    def _tables(self) -> list[list[int]]:
        members = self.chance.sample(range(len(self.kinds)), len(self.kinds))
        return [members[at : at + TABLE_SIZE] for at in range(0, len(members), TABLE_SIZE)]

    def _game(self, by_rank: list[int], expelled: dict[int, Fate], at: int, sealed: int) -> Game:
        fates: dict[int, Fate] = {}
        for member in by_rank:
            if member in expelled:
                fates[member] = expelled[member]
            elif self._happens(self.kinds[member].quits):
                second = any(fate.departure for fate in fates.values())
                fates[member] = Fate("excused" if second else "left")
            else:
                fates[member] = Fate(late=self._happens(RUNS_OUT_OF_TIME))
        thumbs = [
            self._thumb(giver, other, fates[other], did_better=other in by_rank[:place])
            for place, giver in enumerate(by_rank)
            for other in by_rank
            if other != giver and not fates[giver].departure
        ]
        return Game(at, at + sealed, fates, [thumb for thumb in thumbs if thumb])

    def _thumb(self, giver: int, other: int, fate: Fate, *, did_better: bool) -> Thumb | None:
        if fate.departure:
            return Thumb(giver, other, "leaving") if self._happens(RED_FOR_A_LEAVER) else None
        is_sore = self.kinds[other] == SORE_LOSER
        annoyed = RED_FOR_A_SORE_LOSER if is_sore else RED_FOR_NO_REASON
        if (self.kinds[giver] == SORE_LOSER and did_better) or self._happens(annoyed):
            return Thumb(giver, other, "unsporting")
        return Thumb(giver, other) if not is_sore and self._happens(GREEN_FOR_A_STAYER) else None

    def _happens(self, probability: float) -> bool:
        return self.chance.random() < probability
