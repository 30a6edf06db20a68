"""Run the site's own reputation code on an invented community, and see whom it treats how.

uv run python bench/reputation_community.py [--days 42] [--seed 1]
"""

import scratch_site  # noqa: F401

# isort: split
import argparse
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import combinations
from random import Random
from statistics import mean, median

import time_machine
from django.db import transaction

from accounts.actions import create_member
from accounts.models import Member
from fairtable.matches.models import Departure, Table, TableState
from reputation import actions, rules
from reputation.models import Entry, Reputation, Verdict
from reputation.queries import ledger

BAR = 70
FIRST_DAY = datetime(2026, 1, 1, tzinfo=UTC)
TABLE_SIZE = 4
CONNECTION_FAILS = 1 / 200  # they run out of time, and are expelled
RUNS_OUT_OF_TIME = 1 / 50
GREEN_FOR_A_STAYER = 1 / 4
RED_FOR_A_LEAVER = 1 / 2
RED_FOR_A_SORE_LOSER = 1 / 5
RED_FOR_NO_REASON = 1 / 100
RING_DAYS = 14
RING_GAMES_A_PAIR = 4  # each day


@dataclass(frozen=True)
class Kind:
    name: str
    members: int
    quits: float = 0


RELIABLE = Kind("reliable", 140)
QUITTER = Kind("quitter", 8, quits=1 / 4)
SORE_LOSER = Kind("sore_loser", 8)  # gives a red thumb to everyone who ranks above them
RING = Kind("ring", 4, quits=1 / 4)  # quitters who farm games and green thumbs together
KINDS = (RELIABLE, QUITTER, SORE_LOSER, RING)


class Community:
    def __init__(self, seed: int) -> None:
        self.chance = Random(seed)
        self.kinds = {
            create_member(f"{kind.name}_{number}"): kind
            for kind in KINDS
            for number in range(kind.members)
        }
        self.daily_scores: dict[Member, list[int]] = defaultdict(list)
        self.ring_tables: list[Table] = []

    def of_kind(self, kind: Kind) -> list[Member]:
        return [member for member, own in self.kinds.items() if own == kind]

    def play_in_public(self) -> None:
        """Everyone plays one game, with whoever comes."""
        members = self.chance.sample(list(self.kinds), len(self.kinds))
        for first in range(0, len(members), TABLE_SIZE):
            self._public_game(members[first : first + TABLE_SIZE])

    def farm(self) -> None:
        for pair in [*combinations(self.of_kind(RING), 2)] * RING_GAMES_A_PAIR:
            self.ring_tables.append(table := _settled(dict.fromkeys(pair, ("", False))))
            for giver, friend in (pair, pair[::-1]):
                actions.give_thumbs(giver, table, [actions.Answer(friend, Verdict.UP)])

    def note_scores(self) -> None:
        scores = dict(Reputation.objects.values_list("pk", "score"))
        for member in self.kinds:
            self.daily_scores[member].append(scores[member.pk])

    def _public_game(self, by_rank: list[Member]) -> None:
        fates: dict[Member, tuple[str, bool]] = {}
        for member in by_rank:
            if self._happens(CONNECTION_FAILS):
                fates[member] = Departure.EXPELLED, True
            elif self._happens(self.kinds[member].quits):
                second = any(departure for departure, _late in fates.values())
                fates[member] = Departure.EXCUSED if second else Departure.LEFT, False
            else:
                fates[member] = "", self._happens(RUNS_OUT_OF_TIME)
        table = _settled(fates)
        for place, giver in enumerate(by_rank):
            opinions = [
                self._answer(giver, other, fates[other][0], did_better=other in by_rank[:place])
                for other in by_rank
                if other != giver
            ]
            answers = [answer for answer in opinions if answer]
            if answers and not fates[giver][0]:
                actions.give_thumbs(giver, table, answers)

    def _answer(
        self, giver: Member, other: Member, departure: str, did_better: bool
    ) -> actions.Answer | None:
        if departure:
            red = self._happens(RED_FOR_A_LEAVER)
            return actions.Answer(other, Verdict.DOWN, "leaving") if red else None
        annoyed = RED_FOR_A_SORE_LOSER if self.kinds[other] == SORE_LOSER else RED_FOR_NO_REASON
        if (self.kinds[giver] == SORE_LOSER and did_better) or self._happens(annoyed):
            return actions.Answer(other, Verdict.DOWN, "unsporting")
        liked = self.kinds[other] != SORE_LOSER and self._happens(GREEN_FOR_A_STAYER)
        return actions.Answer(other, Verdict.UP) if liked else None

    def _happens(self, probability: float) -> bool:
        return self.chance.random() < probability


def _settled(fates: dict[Member, tuple[str, bool]]) -> Table:
    table = Table.objects.create(
        game="acquire",
        rules_version=1,
        most_seats=len(fates),
        rated=False,
        state=TableState.FINISHED,
    )
    seats = [
        table.seats.create(member=member, departure=departure, ran_out_of_time=late, occupied=False)
        for member, (departure, late) in fates.items()
    ]
    actions.settle(table, seats)
    return table


def live(community: Community, days: int) -> None:
    with time_machine.travel(FIRST_DAY, tick=False) as clock:
        for day in range(days):
            with transaction.atomic():
                community.play_in_public()
                clock.shift(rules.THUMBS_SEALED_FOR)
                actions.unseal_due_thumbs()
                if day < RING_DAYS:
                    community.farm()
                community.note_scores()
            clock.shift(rules.DAY - rules.THUMBS_SEALED_FOR)


def recoveries(community: Community) -> list[int | None]:
    """For each lost connection of a reliable player, the games until the old score was back."""
    games: list[int | None] = []
    for member in community.of_kind(RELIABLE):
        scores = [rules.START, *community.daily_scores[member]]
        for entry in ledger(member).filter(kind=Entry.Kind.EXPELLED):
            day = (entry.made_at - FIRST_DAY).days
            later = enumerate(scores[day + 1 :])
            games.append(next((count for count, score in later if score >= scores[day]), None))
    return games


def report(community: Community, days: int) -> None:
    for kind in KINDS:
        scores = [community.daily_scores[member] for member in community.of_kind(kind)]
        below = [mean(score < BAR for score in day) for day in zip(*scores, strict=True)]
        falls = [next((n for n, s in enumerate(own, 1) if s < BAR), None) for own in scores]
        print(f"{kind.name} ({kind.members}):")
        print(f"  median score on day {RING_DAYS}: {median(own[RING_DAYS - 1] for own in scores)}")
        print(f"  median score on day {days}: {median(own[-1] for own in scores)}")
        print(f"  below {BAR}: {mean(below):.2%} on average, {max(below):.2%} on the worst day")
        print(f"  below {BAR} after day {RING_DAYS}: at most {max(below[RING_DAYS:]):.2%}")
        print(f"  games until first below {BAR}: {_spread(falls)}")
    print(f"games to recover from a lost connection: {_spread(recoveries(community))}")
    farmed = Entry.objects.filter(table__in=community.ring_tables)
    games = farmed.count()
    a_day = RING.members * RING_DAYS
    gained = sum(entry.worth for entry in farmed) / a_day
    print(f"a ring member's farming: {gained:.1f} points a day from {games / a_day:.0f} games")


def _spread(counts: list[int | None]) -> str:
    known = [count for count in counts if count is not None]
    figures = f"median {median(known)}, most {max(known)}, " if known else ""
    return f"{figures}reached in {len(known)} of {len(counts)} cases"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=42, choices=range(15, 366), metavar="N")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    community = Community(asked.seed)
    live(community, asked.days)
    report(community, asked.days)
