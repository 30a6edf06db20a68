import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairtable.foundation.refused import Refused
from fairtable.play import actions as play
from reputation import conduct, rules
from reputation.actions import penalise, reverse_penalty
from reputation.queries import cost_of_going, ledger
from tests.reputation.ledgers import rebuilt_score
from tests.support.results import finished, set_reputation, signed_in, standing, thumb

seeded = settings(derandomize=True, deadline=None, database=None)


@pytest.fixture
def north(new_member):
    return new_member()


@pytest.fixture
def leave(new_game, new_member):
    return lambda member: play.leave(member, new_game([member, new_member(), new_member()]).id)


def score(member):
    shown = standing(member)["score"]
    assert shown == rebuilt_score(member)
    return shown


@seeded
@given(st.integers(0, 100), st.integers(-100, 100))
def test_a_change_stops_only_at_an_end_of_the_scale(before, worth):
    change = rules.possible_change(before, worth)
    assert 0 <= before + change <= 100
    assert change == worth or (before + change in (0, 100) and abs(change) < abs(worth))


@seeded
@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.booleans())))
def test_no_run_of_red_thumbs_costs_more_than_four_a_day(thumbs):
    lost = 0
    for new, harsh, returned in thumbs:
        cost = rules.red_thumb_cost(
            new_giver=new, harsh_giver=harsh, returned=returned, lost_today=lost
        )
        lost += cost
        assert 0 <= cost <= 2
        assert lost <= 4


def test_a_member_starts_at_75_and_shows_as_new_for_five_games(north, new_member):
    start = {"score": 75, "up": 0, "down": 0, "finished": 100, "on_time": 100, "is_new": True}
    assert standing(north) == start
    for _game in range(5):
        assert standing(north)["is_new"]
        finished(north, new_member())
    assert standing(north) == start | {"score": 75 + 4, "is_new": False}
    assert "already gained the most for one day" in signed_in(north).get("/reputation/").text


def test_friends_cannot_farm_each_other(clock, north, new_member):
    friend = new_member()
    for _game in range(6):
        finished(north, friend)
    assert score(north) == 77
    finished(north, friend, new_member())
    assert score(north) == 78
    clock.jump(days=1)
    finished(north, friend)
    assert score(north) == 79


def test_a_ring_of_friends_gains_no_more_than_a_pair(clock, north, new_member):
    friends = [new_member() for _ in range(3)]
    finished(north, *friends)
    clock.jump(days=1)
    for friend in friends * 3:
        finished(north, friend)
    assert score(north) == 76 + 2


def test_running_out_of_time_costs_two_once_a_game(clock, new_game):
    game = new_game(2)
    slow = game.mover
    clock.advance(minutes=4, seconds=1)
    game.move()
    clock.advance(minutes=1)
    play.concede(slow, game.id)
    assert (score(slow), standing(slow)["on_time"]) == (75 - 2 + 1, 0)


@pytest.mark.parametrize(
    ("before", "games_since", "after"),
    [
        (100, None, 90),
        (75, None, 70),
        (71, None, 68),
        (40, 20, 37),
        (100, 19, 65),
        (70, 0, 50),
        (5, 0, 0),
    ],
)
def test_what_leaving_costs(north, leave, before, games_since, after):
    set_reputation(north, score=before, games_since_leaving=games_since)
    assert cost_of_going(north, late=False, walks_out=True) == before - after
    leave(north)
    assert standing(north)["score"] == after


def test_a_first_leaving_is_given_back_after_three_clean_games(north, new_member, new_game, leave):
    leave(north)
    finished(north, new_member(), late=[north])
    for _game in range(2):
        finished(north, new_member())
    play.concede(north, new_game([north], computer_players=1).id)
    assert score(north) == 70 - 2 + 3
    page = signed_in(north).get("/reputation/").text
    assert "Finish 1 more game on time with other people, and the 5 points" in page
    assert "A game against computer players alone never counts." in page
    finished(north, new_member())
    assert score(north) == 75 - 2 + 4
    assert standing(north)["finished"] == 80


def test_leaving_again_forfeits_what_would_have_come_back(north, new_member, leave):
    leave(north)
    leave(north)
    for _game in range(3):
        finished(north, new_member())
    assert score(north) == 70 - 20 + 3
    page = " ".join(signed_in(north).get("/reputation/").text.split())
    assert page.count("Acquire · It cost more, because it came soon after another leaving") == 1


def test_quick_games_with_friends_make_no_amends_to_others(clock, north, new_member, leave):
    friend = new_member()
    finished(north, friend)
    leave(north)
    for _game in range(5):
        finished(north, friend)
    assert score(north) == 70
    clock.jump(days=1)
    for _game in range(5):
        finished(north, friend)
    assert score(north) == 71


def test_a_small_group_can_make_up_in_one_evening(north, new_member, new_game):
    friend = new_member()
    finished(north, friend)
    play.leave(north, new_game([north, friend, new_member()]).id)
    for _game in range(3):
        finished(north, friend)
    assert score(north) == 76 + 1


def test_a_red_thumb_for_leaving_takes_nothing_more(north, new_member, new_game):
    other = set_reputation(new_member(), games=10)
    third = new_member()
    game = new_game([north, other, third])
    for leaver in (north, third):
        play.leave(leaver, game.id)
    thumb(other, game.table, third, "up")
    thumb(other, game.table, north, "down", "leaving")
    assert (score(north), standing(north)["down"]) == (70, 1)


def test_one_leaving_in_a_thousand_games_does_not_show_as_spotless(north):
    set_reputation(north, games=1000, games_left=1)
    assert standing(north)["finished"] == 99


def test_an_appeal_gives_back_just_what_a_penalty_took_and_only_once(north):
    penalty = penalise(north, 100, "insult")
    assert score(north) == 0
    reverse_penalty(penalty)
    reverse_penalty(penalty)
    assert score(north) == 75
    assert [entry.change for entry in ledger(north)] == [75, -75]


@pytest.mark.parametrize(("points", "reason"), [(0, "insult"), (101, "insult"), (5, "rudeness")])
def test_a_penalty_needs_sensible_points_and_a_known_reason(north, points, reason):
    with pytest.raises(Refused):
        penalise(north, points, reason)
    assert score(north) == 75


def test_only_insults_and_several_accounts_are_absolutely_forbidden():
    grave = [rule.key for rule in conduct.CONDUCT.values() if rule.absolutely_forbidden]
    assert grave == ["multi_account", "insult"]
