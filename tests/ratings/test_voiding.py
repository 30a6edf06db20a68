import pytest

from fairtable.ratings.actions import restore_games, void_games
from fairtable.ratings.models import Voiding
from fairtable.ratings.queries import elo_history, latest_rating
from tests.support.results import elos, figures, finished, record


@pytest.fixture
def trio(new_member):
    return [new_member() for _ in range(3)]


def test_voiding_takes_the_cheats_gain_and_gives_the_victims_loss_back(trio):
    cheat, _second, victim = trio
    table = finished(*trio)
    void_games(cheat, [table.id])
    assert record(cheat) == record(victim) == {"elo": 1500, "played": 0, "wins": 0, "hits": 0}
    assert elo_history(latest_rating(cheat, "acquire")) == [1500, 1500]


def test_an_honest_winner_keeps_the_gain_and_a_cheat_keeps_the_loss(trio):
    void_games(trio[2], [finished(*trio).id])
    assert elos(trio) == [1540, 1500, 1460]


def test_voiding_twice_gives_nothing_back_twice(trio):
    table = finished(*trio)
    void_games(trio[0], [table.id])
    void_games(trio[0], [table.id])
    assert elos(trio) == [1500] * 3


def test_an_appeal_restores_every_figure(trio):
    tables = [finished(*trio).id, finished(*reversed(trio)).id, finished(*trio).id]
    before = [figures(member) for member in trio]
    void_games(trio[0], tables)
    for _again in range(2):
        restore_games(trio[0], tables)
        assert [figures(member) for member in trio] == before


def test_a_game_stays_void_while_one_of_its_cheats_has_not_won_an_appeal(trio):
    table = finished(*trio)
    for cheat in trio[:2]:
        void_games(cheat, [table.id])
    restore_games(trio[0], [table.id])
    assert elos(trio) == [1540, 1500, 1500]
    assert record(trio[2])["played"] == 0


def test_only_a_game_that_is_over_and_that_the_cheat_played_is_voided(trio, new_game):
    others_game, unfinished = finished(*trio[1:]), new_game(trio)
    void_games(trio[0], [others_game.id, unfinished.id])
    assert not Voiding.objects.exists()
