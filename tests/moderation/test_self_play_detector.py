import pytest

from fairtable.foundation.background.jobs import Queue
from fairtable.moderation.actions import blacklisting, deciding
from fairtable.moderation.models import Case, Exhibit, Sanction
from fairtable.play import actions as play
from tests.moderation.desk import read, seen_at
from tests.support.jobs import run_jobs
from tests.support.results import finished

HOME = "203.0.113.7"


def accused():
    run_jobs(Queue.ORDINARY)  # the reviews that a report asks for would take far longer
    return {case.member for case in Case.objects.filter(decided_at=None)}


@pytest.fixture
def throw(new_game, clock):
    def throw(loser, winner, times=1):
        for _game in range(times):
            clock.advance(minutes=5, sweep=False)
            play.concede(loser, new_game([loser, winner]).id)

    return throw


@pytest.fixture
def walk_out(new_game, clock):
    def walk_out(leaver, other, *, when_other_is_losing):
        clock.advance(minutes=5, sweep=False)
        game = new_game([leaver, other], game="reversi")
        gone, staying = game.players.index(leaver), game.players.index(other)

        def is_the_moment(snapshot):
            ranks = snapshot.terms.rules.result(snapshot.position).ranks
            is_behind = ranks[staying if when_other_is_losing else gone] == 2
            return is_behind and game.mover == leaver

        while not is_the_moment(snapshot := game.snapshot):
            mover = game.mover
            play.move(mover, game.id, snapshot.version, game.view(mover)["moves"][0])
        clock.advance(minutes=4, sweep=False)
        play.expel(other, game.id, gone)

    return walk_out


@pytest.mark.slow
def test_a_family_on_one_address_who_play_fairly_is_left_alone(north, east, south, throw, clock):
    seen_at(HOME, north, east, south)
    for _evening in range(12):
        clock.jump(hours=24)
        finished(north, east)  # the parent always wins
        finished(north, south, east)
    throw(east, north, times=3)  # and sometimes it is time for dinner
    assert accused() == set()


def test_a_family_who_share_one_browser_and_the_wins_is_left_alone(north, east, clock):
    seen_at(HOME, north, east, device="the tablet")
    for game in range(12):
        clock.jump(hours=1)
        finished(*([north, east] if game % 3 else [east, north]))
    assert accused() == set()


def test_accounts_that_share_an_address_and_throw_games_are_reported(north, east, judge, throw):
    seen_at(HOME, north, east)
    throw(east, north, times=2)
    assert accused() == set()
    throw(north, east)
    assert accused() == accused() == {north, east}
    assert (Exhibit.objects.count(), Sanction.objects.count()) == (2, 0)
    page = read(judge, north.cases.get().get_absolute_url())
    assert "have used the same address" in page
    assert "In 3 of their last 3 rated games, one gave up before halfway." in page


def test_strangers_and_members_at_a_trusted_venue_are_not_linked(north, east, owner, throw):
    throw(east, north, times=3)
    assert accused() == set()
    blacklisting.trust(owner, HOME, "The club")
    seen_at(HOME, north, east)
    throw(east, north)
    assert accused() == set()


def test_one_browser_in_which_one_account_always_wins_is_reported(north, east, clock):
    seen_at(HOME, north, east, device="the laptop")
    for _game in range(8):
        assert accused() == set()
        clock.jump(hours=1)
        finished(north, east)
    assert accused() == {north, east}


@pytest.mark.slow
def test_leaving_whenever_the_other_is_losing_is_reported(north, east, judge, walk_out):
    for _game in range(3):
        walk_out(east, north, when_other_is_losing=True)
    assert accused() == {north, east}
    page = read(judge, east.cases.get().get_absolute_url())
    assert "east left 3 games while north was losing" in page


@pytest.mark.slow
def test_someone_who_leaves_whoever_is_ahead_is_not(north, east, walk_out):
    for losing in (False, True, False, True, True):
        walk_out(east, north, when_other_is_losing=losing)
    assert accused() == set()


def test_games_that_a_moderator_has_ruled_on_are_not_counted_again(north, east, judge, throw):
    seen_at(HOME, north, east)
    throw(east, north, times=3)
    for member in accused():
        deciding.dismiss(judge, member.cases.get())
    throw(east, north)
    assert accused() == set()
