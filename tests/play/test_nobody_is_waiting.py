import pytest

from fairtable.lobby import actions as lobby
from fairtable.pages.history import record_against
from fairtable.play import actions as play
from fairtable.play.moving import loading, uptime
from fairtable.ratings.models import Outcome
from fairtable.tables.models import Origin
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import scores

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("speed", ["fast", "none", "day"])
def test_a_game_that_began_with_one_person_waits_for_them_for_thirty_days(new_game, clock, speed):
    game = new_game(1, computer_players=2, speed=speed)
    run_jobs()
    member = game.mover
    clock.advance(days=29, hours=23)
    seat = game.seat(member)
    assert (seat["status"], seat["clock_ms"], seat["expellable_in_ms"]) == ("to_move", None, None)
    clock.advance(hours=1)
    assert (game.table.ending, "departure" in game.seat(member)) == ("stalled", False)
    assert "nobody was moving" in member.notifications.get(kind="result").text


def test_the_last_person_among_computer_players_is_not_hurried(new_game, clock):
    game = new_game(2, computer_players=1, speed="fast")
    leaver, stayer = filter(None, game.players)
    play.leave(leaver, game.id)
    run_jobs()
    clock.advance(days=6)
    assert game.seat(stayer)["status"] == "to_move"
    assert scores([stayer]) == [75]


def test_a_tournaments_game_keeps_its_clocks_and_cannot_be_abandoned(new_member, clock):
    member = new_member()
    seats = [lobby.ArrangedSeat(member), lobby.ArrangedSeat(None)]
    request = lobby.TableRequest("reversi", 2, speed="fast")
    table = lobby.start_arranged(request, seats, Origin.TOURNAMENT, uptime.now())
    with refused("tournament"):
        play.propose_abandon(member, table.id)
    clock.advance(minutes=8)
    assert loading.load(table.id).proceedings.seats[0].departure == "expelled"


def test_with_no_clocks_only_an_opponent_expels_and_it_costs_nothing(new_game, clock):
    game = new_game(2, speed="none")
    absent, other = game.players
    clock.advance(days=6)
    seat = game.seat(absent)
    assert (seat["expellable"], seat["site_expels_in_ms"]) == (True, None)
    play.expel(other, game.id, 0)
    run_jobs()
    assert "It cost you nothing." in absent.notifications.get(kind="expulsion").text
    assert (scores([absent]), Outcome.objects.count()) == ([75], 0)
    assert record_against(other, absent)["games"] == 0


def test_leaving_at_no_cost_is_no_loss_in_hits_or_head_to_head(new_game):
    game = new_game(3, rated=False)
    leaver, excused, last = game.players
    play.leave(leaver, game.id)
    play.leave(excused, game.id)
    assert {outcome.seat.member for outcome in Outcome.objects.all()} == {leaver, last}
    assert record_against(last, excused)["games"] == 0
    assert record_against(last, leaver)["ahead"] == 1
