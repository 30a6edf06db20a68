"""Living through the games, and measuring what the rules aim for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean, median

from bench.community.habits import EVERYONE, QUITTER, RELIABLE, RING, Game, Habits, Kind
from bench.community.scores import DAY, Scores, Standing
from reputation import rules

BAR = 70
RECOVERS_WITHIN = 5
LEAVINGS, FINISHES = ("left", "expelled"), ("finished", "same_opponents")


@dataclass(frozen=True)
class Figures:
    quitters_caught: tuple[int, int]  # below the bar at their second leaving, of how many
    reliable_worst_day: float
    ring_lead: float  # over the same members in the same games, had they no ring
    ring_lead_over_quitters: float  # over the lone quitters, whose luck is another
    lead_by_luck: float  # the same comparison with no ring, which shows how much of it is luck
    recovered: tuple[int, int]


def in_order(games: Sequence[Game]) -> list[tuple[int, bool, Game]]:
    """Each game twice: when it ends, and when its thumbs are unsealed."""
    steps = [(game.ends_at, False, game) for game in games]
    steps += [(game.unsealed_at, True, game) for game in games]
    return sorted(steps, key=lambda step: step[:2])


def live(members: int, games: Sequence[Game], days: int) -> Scores:
    scores = Scores(members)
    for at, unseals, game in in_order(games):
        if at >= days * DAY:
            break
        if unseals:
            scores.unseal(at, game.fates, game.thumbs)
        else:
            scores.settle(at, game.fates)
    return scores


def measure(seed: int, days: int) -> Figures:
    habits = Habits(EVERYONE, seed)
    games = [*habits.public_games(days), *habits.turn_based_games(days)]
    scores = live(len(EVERYONE), [*games, *habits.ring_games()], days)
    with_no_ring = live(len(EVERYONE), games, days)

    def medians(kind: Kind, among: Scores) -> list[float]:
        return [median(day) for day in _by_day(_of_kind(kind, among), days)]

    def lead(among: Scores, others: list[float]) -> float:
        return max(own - other for own, other in zip(medians(RING, among), others, strict=True))

    reliable = _of_kind(RELIABLE, scores)
    seconds = [after[1] for one in _of_kind(QUITTER, scores) if len(after := _leavings(one)) > 1]
    recoveries = [back for one in reliable for back in _recoveries(one)]
    return Figures(
        (sum(score < BAR for score in seconds), len(seconds)),
        max(mean(score < BAR for score in day) for day in _by_day(reliable, days)),
        lead(scores, medians(RING, with_no_ring)),
        lead(scores, medians(QUITTER, scores)),
        lead(with_no_ring, medians(QUITTER, with_no_ring)),
        (sum(recoveries), len(recoveries)),
    )


def _of_kind(kind: Kind, scores: Scores) -> list[Standing]:
    return [own for own, its_kind in zip(scores.of, EVERYONE, strict=True) if its_kind == kind]


def _rows(own: Standing) -> list[tuple[int, str, int]]:
    """The hour, the kind, and the score afterwards."""
    score = rules.START
    return [(at, kind, score := score + change) for at, kind, change in own.ledger]


def _by_day(members: list[Standing], days: int) -> list[list[int]]:
    by_day: list[list[int]] = [[] for _day in range(days)]
    for own in members:
        closing, score = {at // DAY: score for at, _kind, score in _rows(own)}, rules.START
        for day, scores in enumerate(by_day):
            scores.append(score := closing.get(day, score))
    return by_day


def _leavings(own: Standing) -> list[int]:
    return [score for _at, kind, score in _rows(own) if kind in LEAVINGS]


def _recoveries(own: Standing) -> Iterator[bool]:
    """For each expulsion that stands alone: no other in the probation before, or the 5 after."""
    rows = [(0, "", rules.START), *_rows(own)]
    games_since = rules.AGAIN_WITHIN_GAMES
    for index, (_at, kind, _score) in enumerate(rows):
        games_since += kind in FINISHES
        if kind not in LEAVINGS:
            continue
        is_alone, games_since = games_since >= rules.AGAIN_WITHIN_GAMES, 0
        before, games = rows[index - 2][2], 0  # running out of time has the row in between
        for _later, later_kind, score in rows[index + 1 :] if is_alone else ():
            games += later_kind in FINISHES
            if later_kind in LEAVINGS:
                break
            if games > RECOVERS_WITHIN or score >= before:
                yield games <= RECOVERS_WITHIN
                break
