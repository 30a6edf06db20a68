from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairtable.tournaments.seating.draw import Draw
from fairtable.tournaments.seating.league import schedule, until_all_met
from fairtable.tournaments.seating.rounds import seat_round
from fairtable.tournaments.seating.values import Seating, TableSizes, meetings, people_at

FOURS, PAIRS = TableSizes(2, 4), TableSizes(2, 2)
quickly = settings(max_examples=30, deadline=None, derandomize=True, database=None)
any_sizes = st.integers(2, 6).flatmap(
    lambda most: st.builds(TableSizes, st.integers(2, most), st.just(most), st.booleans())
)


def night(players, sizes, rounds, seed="", **options):
    played = []
    for number in range(rounds):
        played.append(seat_round(range(players), sizes, played, f"{seed}{number}", **options))
    return played


def repeats(rounds):
    return sum(times - 1 for times in meetings(rounds).values())


def require_sound(rounds, players, sizes):
    byes = Counter(dict.fromkeys(range(players), 0))
    for seating in rounds:
        seated = [player for table in seating.tables for player in people_at(table)]
        assert sorted([*seated, *seating.byes]) == list(range(players))
        lengths = [len(table) for table in seating.tables]
        assert sizes.least <= min(lengths) <= max(lengths) <= min(sizes.most, min(lengths) + 1)
        can_work = any(sizes.least * n <= players <= sizes.most * n for n in range(1, players))
        if can_work:
            assert sum(lengths) == len(seated) == players
        assert not (sizes.prefers_computers and seating.byes)
        byes.update(seating.byes)
        assert max(byes.values()) - min(byes.values()) <= 1


@quickly
@given(st.integers(2, 26), any_sizes, st.integers(1, 5), st.text(max_size=3), st.booleans())
def test_everyone_sits_once_at_tables_of_nearly_one_size(players, sizes, rounds, seed, by_level):
    levels = {player: player // 3 for player in range(players)} if by_level else None
    played = night(players, sizes, rounds, seed, levels=levels)
    require_sound(played, players, sizes)
    assert played == night(players, sizes, rounds, seed, levels=levels)


@settings(quickly, max_examples=6)
@given(st.integers(2, 12), any_sizes, st.integers(1, 4))
def test_so_does_everyone_in_a_league(players, sizes, rounds):
    require_sound(schedule(range(players), sizes, rounds, ""), players, sizes)


def test_fourteen_sit_at_two_fours_and_two_threes_unless_the_game_needs_four():
    assert FOURS.split(14) == [4, 4, 3, 3]
    assert TableSizes(4, 4).split(14) == [4, 4, 4]
    assert TableSizes(4, 4, prefers_computers=True).split(14) == [4, 4, 3, 3]


@quickly
@given(st.integers(0, 10**6))
def test_no_other_split_of_eight_has_fewer_repeats(seed):
    chance = Random(seed)
    orders = [chance.sample(range(8), 8) for _ in range(3)]
    earlier = [Seating((tuple(order[:4]), tuple(order[4:]))) for order in orders]
    met = meetings(earlier)

    def cost(tables):
        return sum(met[pair] for table in tables for pair in combinations(sorted(table), 2))

    best = min(cost([four, set(range(8)) - set(four)]) for four in combinations(range(8), 4))
    assert cost(seat_round(range(8), FOURS, earlier, str(seed)).tables) == best


@pytest.mark.parametrize("seed", "abc")
def test_sixteen_meet_nobody_twice_in_a_league_of_five_rounds(seed):
    planned = schedule(range(16), FOURS, 5, seed)
    assert set(meetings(planned).values()) == {1}
    turns = Counter(
        (p, turn) for s in planned for table in s.tables for turn, p in enumerate(table)
    )
    assert max(turns.values()) == 2


@pytest.mark.parametrize("players", range(2, 12))
def test_a_league_of_pairs_is_a_round_robin_with_even_turns(players):
    planned = schedule(range(players), PAIRS, PAIRS.rounds_to_meet_everyone(players), "")
    assert meetings(planned) == Counter(combinations(range(players), 2))
    firsts = Counter(table[0] for seating in planned for table in seating.tables)
    assert all(abs(2 * firsts[player] - (players - 1)) <= 2 for player in range(players))


def test_four_who_play_four_rounds_each_have_every_turn():
    played = night(4, FOURS, 4)
    assert {frozenset(s.tables[0][turn] for s in played) for turn in range(4)} == {
        frozenset(range(4))
    }


@pytest.mark.parametrize("sizes", [PAIRS, FOURS])
def test_leaders_sit_together_and_the_last_has_the_bye(sizes):
    players = 2 * sizes.most + 1
    full = TableSizes(sizes.most, sizes.most)
    seating = seat_round(range(players), full, [], "", levels={p: p for p in range(players)})
    assert set(seating.tables[0]) == set(range(sizes.most))
    assert seating.byes == (players - 1,)


def test_a_large_field_of_pairs_has_no_repeats():
    assert repeats(night(61, PAIRS, 4, levels={p: p // 7 for p in range(61)})) == 0


@pytest.mark.parametrize("sizes", [PAIRS, FOURS])
def test_nor_has_a_large_league(sizes):
    planned = schedule(range(201), sizes, 6, "", avoiding={(0, 1)})
    require_sound(planned, 201, sizes)
    assert (repeats(planned), (0, 1) in meetings(planned)) == (0, False)


def test_members_who_avoid_each_other_are_kept_apart_all_night():
    assert (0, 1) not in meetings(night(8, FOURS, 5, avoiding={(0, 1)}))


def test_avoiding_is_no_way_to_dodge_a_rival():
    levels = {0: 0, 1: 0, 2: 1, 3: 1}
    assert (0, 1) in meetings(night(4, PAIRS, 1, levels=levels, avoiding={(0, 1)}))
    assert (0, 1) in meetings(schedule(range(9), TableSizes(2, 3), 4, "", avoiding={(0, 1)}))


@pytest.mark.parametrize("sizes", [TableSizes(2, 3), TableSizes(3, 3), FOURS, TableSizes(3, 5)])
@pytest.mark.parametrize("players", [5, 6, 7, 8, 10, 13])
def test_everyone_meets_everyone_in_a_league_of_any_size(players, sizes):
    planned = until_all_met(range(players), sizes, 60, "")
    require_sound(planned, players, sizes)
    assert meetings(planned).keys() == set(combinations(range(players), 2))


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize("sizes", [TableSizes(2, 3), TableSizes(3, 3)])
def test_five_at_tables_of_three_all_meet_once_or_twice_and_rest_equally(sizes, seed):
    planned = until_all_met(range(5), sizes, 60, seed)
    met = meetings(planned)
    assert {met[pair] for pair in combinations(range(5), 2)} == {1, 2}
    byes = Counter(player for seating in planned for player in seating.byes)
    assert len({byes[player] for player in range(5)}) == 1


def test_a_league_with_a_set_length_puts_meeting_everyone_first():
    assert len(meetings(schedule(range(5), TableSizes(2, 3), 3, ""))) == 10


def test_a_league_that_loses_a_player_still_brings_the_rest_together():
    played = until_all_met(range(10), PAIRS, 60, "")[:2]
    rest = schedule(range(9), PAIRS, 7, "", earlier=played)
    assert meetings(played + rest).keys() >= set(combinations(range(9), 2))


def test_divisions_play_as_long_as_the_one_that_needs_most_and_then_keep_their_schedule():
    players = {1: frozenset(range(9)), 2: frozenset(range(10, 16))}
    terms = {"players": players, "sizes": TableSizes(3, 3), "avoiding": frozenset(), "seed": ""}
    made = Draw(1, earlier=[], last_scheduled=60, until_all_met=True, **terms).made()
    assert made[1].keys() == made[2].keys()
    assert [len(meetings(rounds.values())) for rounds in made.values()] == [36, 15]
    earlier = [made[1][1], made[2][1]]
    second = Draw(2, earlier=earlier, last_scheduled=len(made[1]), schedule=made, **terms).made()
    assert second[2] == {number: made[2][number] for number in list(made[2])[1:]}


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(5, 2, 5), (6, 2, 5), (8, 2, 7), (9, 3, 4), (16, 4, 5)]
)
def test_a_swiss_has_no_repeat_while_it_can_be_finished_without_one(players, size, rounds):
    sizes, field = TableSizes(size, size), {1: frozenset(range(players))}
    for seed in range(6):
        chance, behind, played = Random(seed), Counter(dict.fromkeys(range(players), 0)), []
        for number in range(1, rounds + 1):
            draw = Draw(
                number, field, sizes, played, frozenset(), str(seed), behind, last_round=rounds
            )
            played.append(draw.made()[1][number])
            for table in played[-1].tables:
                behind.update(dict(zip(table, chance.sample(range(size), size), strict=True)))
        require_sound(played, players, sizes)
        assert repeats(played) == 0
