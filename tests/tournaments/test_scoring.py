from datetime import UTC, datetime
from fractions import Fraction

import pytest

from fairtable.tournaments import weekly
from fairtable.tournaments.scoring import (
    PRESETS,
    Finish,
    Scoring,
    by_place,
    earned_at,
    for_ranks,
    standings,
)

SCORING = Scoring((4, 3, 2, 1), counts_share=True)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("full", "size"), [(f, s) for f in range(2, 7) for s in range(2, f + 1)])
def test_first_and_last_get_the_same_at_any_table(preset, full, size):
    at_full = PRESETS[preset](full)
    here = by_place(at_full, size)
    assert (here[0], here[-1]) == (at_full[0], at_full[-1])
    assert here == sorted(here, reverse=True)
    if preset == "even" or (preset == "top_heavy" and size > 2):
        assert sum(here) / size == Fraction(sum(at_full), full)
    if size == full:
        assert here == at_full


def test_ties_share_the_places_that_they_cover():
    assert for_ranks([10, 6, 3, 1], [1, 1, 3, 4]) == [8, 8, 3, 1]
    assert for_ranks([10, 6, 3, 1], [2, 1, 2]) == [2.5, 10, 2.5]


def ranked(*tables, scoring=SCORING, **options):
    earned = {}
    for table in tables:
        for finish, result in zip(table, earned_at(tuple(table), scoring), strict=True):
            earned.setdefault(finish.player, []).append(result)
    return {each.player: each for each in standings(earned, earned, **options)}


def test_the_share_of_the_score_breaks_a_tie_between_tables_of_different_sizes():
    four = [Finish(p, p + 1, score) for p, score in enumerate([40, 30, 20, 10])]
    three = [Finish(4, 1, 45), Finish(5, 2, 35), Finish(6, 3, 20)]
    table = ranked(four, three)
    assert (table[0].rank, table[4].rank) == (1, 2)
    assert (table[0].share, table[4].share) == (Fraction("1.6"), Fraction("1.35"))
    without = ranked(four, three, scoring=Scoring((4, 3, 2, 1), counts_share=False))
    assert without[0].share is None


def test_scores_that_run_against_the_places_break_no_tie():
    assert ranked([Finish(0, 1, 5), Finish(1, 2, 60)])[1].share is None


def test_players_who_are_level_on_everything_share_a_rank():
    table = ranked([Finish(0, 1), Finish(1, 2)], [Finish(2, 1), Finish(3, 2)])
    assert [table[player].rank for player in range(4)] == [1, 3, 1, 3]


def test_only_the_best_results_count():
    games = [[Finish(0, first), Finish(1, 3 - first)] for first in (1, 2, 2)]
    assert [ranked(*games, best_results=1)[p].points for p in (0, 1)] == [4, 4]


@pytest.mark.parametrize(
    ("first", "after", "following"),
    [
        ("2031-03-27T19:30+01:00", "2031-03-27T19:30+01:00", "2031-04-03T19:30+02:00"),
        ("2031-03-27T19:30+01:00", "2031-10-23T19:30+02:00", "2031-10-30T19:30+01:00"),
        ("2031-03-23T02:30+01:00", "2031-03-30T03:30+02:00", "2031-04-06T02:30+02:00"),
    ],
)
def test_a_weekly_night_keeps_its_local_hour(first, after, following):
    first, after = (datetime.fromisoformat(text).astimezone(UTC) for text in (first, after))
    assert weekly.next_after(after, first, "Europe/Paris") == datetime.fromisoformat(following)
