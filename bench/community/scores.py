"""Reputations kept in memory. A test checks that the site's own actions give the same scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from reputation import rules

DAY = 24  # time is in hours
FAMILIAR_FOR = rules.FAMILIAR_FOR.days * DAY
RETURNED_WITHIN = rules.RETURNED_WITHIN.days * DAY
LONG_AGO = -(10**6)


class Fate(NamedTuple):
    departure: str = ""
    late: bool = False
    in_same_absence: bool = False


class Thumb(NamedTuple):
    giver: int
    receiver: int
    red_for: str = ""  # green, if empty


@dataclass
class Standing:
    score: int = rules.START
    games: int = 0
    games_left: int = 0
    games_late: int = 0
    games_since_leaving: int | None = None
    forgivable: int = 0
    clean_games_needed: int = 0
    opponents_met: int = 0
    red_thumbs_given: int = 0
    ledger: list[tuple[int, str, int]] = field(default_factory=list)  # hour, kind, change
    met_at: dict[int, int] = field(default_factory=dict)
    left: set[int] = field(default_factory=set)
    green_from: set[int] = field(default_factory=set)
    red_costs: dict[int, int] = field(default_factory=dict)  # of the red thumbs that stand
    red_at: dict[int, int] = field(default_factory=dict)

    def enter(self, now: int, kind: str, worth: int) -> int:
        change = rules.possible_change(self.score, worth)
        self.score += change
        self.ledger.append((now, kind, change))
        return change

    def today(self, now: int, *kinds: str) -> list[int]:
        latest = takewhile(lambda row: row[0] > now - DAY, reversed(self.ledger))
        return [change for _at, kind, change in latest if kind in kinds]

    def gained_today(self, now: int) -> int:
        return sum(self.today(now, "finished", "green_thumb"))


class Scores:
    def __init__(self, members: int) -> None:
        self.of = [Standing() for _member in range(members)]

    def settle(self, now: int, fates: Mapping[int, Fate]) -> None:
        for member, fate in fates.items():
            own, others = self.of[member], fates.keys() - {member}
            enter = partial(own.enter, now)
            if fate.in_same_absence:
                enter("same_absence", 0)
            elif fate.departure == "excused":
                rules.count_seat(own, enter, late=fate.late)
            elif fate.departure:
                rules.count_leaving(own, enter, fate.departure, late=fate.late)
                own.left = others
            else:
                lately = rules.Lately(
                    any(own.met_at.get(other, LONG_AGO) <= now - FAMILIAR_FOR for other in others),
                    bool(own.left & others),
                    len(own.today(now, "finished")),
                    own.gained_today(now),
                    bool(own.today(now, "left", "expelled")),
                )
                rules.count_finishing(own, enter, len(others), lately, late=fate.late)
                own.met_at |= dict.fromkeys(others, now)

    def unseal(self, now: int, fates: Mapping[int, Fate], thumbs: list[Thumb]) -> None:
        red = sorted((thumb for thumb in thumbs if thumb.red_for), key=lambda each: each.red_for)
        for thumb in red:
            self.of[thumb.giver].red_thumbs_given += 1
        for thumb in red:
            self._turn_red(now, thumb, has_gone=bool(fates[thumb.receiver].departure))
        for thumb in thumbs:
            receiver = self.of[thumb.receiver]
            if thumb.red_for:
                receiver.red_at[thumb.giver] = now
                continue
            if thumb.giver in receiver.red_costs:
                receiver.enter(now, "red_thumb_lifted", receiver.red_costs.pop(thumb.giver))
            if thumb.giver not in receiver.green_from:
                gain = rules.limited_gain(rules.GREEN_THUMB_GAIN, receiver.gained_today(now))
                receiver.enter(now, "green_thumb", gain)
                receiver.green_from.add(thumb.giver)

    def _turn_red(self, now: int, thumb: Thumb, *, has_gone: bool) -> None:
        giver, receiver = self.of[thumb.giver], self.of[thumb.receiver]
        if thumb.giver in receiver.red_costs:
            return
        cost = rules.red_thumb_cost(
            new_giver=giver.games < rules.NEW_UNTIL_GAMES,
            harsh_giver=rules.is_harsh(giver.red_thumbs_given, giver.opponents_met),
            returned=giver.red_at.get(thumb.receiver, LONG_AGO) > now - RETURNED_WITHIN,
            lost_today=-sum(receiver.today(now, "red_thumb")),
        )
        is_paid = has_gone and thumb.red_for in rules.PAID_FOR_BY_LEAVING
        receiver.red_costs[thumb.giver] = -receiver.enter(now, "red_thumb", 0 if is_paid else -cost)
