from importlib import import_module

import pytest
from django.apps import apps

from fairtable.pages.history import record_against
from fairtable.play import actions as play
from fairtable.play.moving import loading
from fairtable.play.referee import departures
from tests.support.results import elos, finished, record, scores, signed_in


def expel_the_mover(game, clock):
    absent = game.mover
    clock.advance(minutes=3, seconds=1)
    expeller = next(p for p in game.players if p != absent and game.seat(p)["status"] != "zombie")
    play.expel(expeller, game.id, game.players.index(absent))
    return absent


def test_a_member_with_no_games_starts_at_1500(new_member):
    assert record(new_member()) == {"elo": 1500, "played": 0, "wins": 0, "hits": 0}


def test_a_game_played_out_is_rated_by_rank(new_game):
    game = new_game(3)
    game.play_to_the_end()
    ranks = game.view()["result"]["ranks"]
    for elo, rank in zip(elos(game.players), ranks, strict=True):
        beaten, lost_to = sum(r > rank for r in ranks), sum(r < rank for r in ranks)
        assert elo == 1500 + 20 * (beaten - lost_to)
    assert scores(game.players) == [76, 76, 76]


def test_a_leaver_pays_at_once_and_the_others_are_rated_by_their_ranks(new_game):
    game = new_game(3)
    play.leave(game.players[0], game.id)
    assert (elos(game.players), scores(game.players)) == ([1450, 1500, 1500], [70, 75, 75])
    assert not game.view()["free_to_leave"]
    game.play_to_the_end()
    by_rank = {(3, 1, 2): [1540, 1500], (3, 2, 1): [1500, 1540], (3, 1, 1): [1520, 1520]}
    assert elos(game.players) == [1450, *by_rank[tuple(game.view()["result"]["ranks"])]]
    assert scores(game.players) == [70, 76, 76]
    assert [record(player)["played"] for player in game.players] == [1, 1, 1]


def test_whoever_leaves_second_is_rated_behind_those_who_stay_and_pays_no_more(new_game):
    game = new_game(4)
    first, second, third, winner = game.players
    for player in (first, second):
        play.leave(player, game.id)
    assert "you will be rated" in signed_in(second).get(f"/api/tables/{game.id}/departure").text
    play.leave(third, game.id)
    assert elos(game.players) == [1445, 1485, 1515, 1545]
    assert scores(game.players) == [70, 75, 75, 76]
    assert record_against(winner, second)["ahead"] == 1


@pytest.mark.parametrize("stand_in", [False, True])
def test_leaving_a_game_for_two_concedes_it(new_game, stand_in):
    game = new_game(2, stand_in=stand_in)
    client = signed_in(game.players[0])
    cost = client.get(f"/api/tables/{game.id}/leaving-cost").json()
    assert (cost["elo"], cost["reputation"]) == (30, 0)
    assert "You concede it" in cost["text"]
    client.post(f"/api/tables/{game.id}/leave")
    assert (game.table.ending, elos(game.players)) == ("conceded", [1470, 1530])


def test_nobody_wins_elo_if_someone_is_expelled_after_another_left(clock, new_game):
    game = new_game(3)
    play.leave(game.players[0], game.id)
    winner = game.players[2]
    assert expel_the_mover(game, clock) != winner
    assert (game.table.state, elos([winner])) == ("finished", [1500])
    assert "Someone was expelled" in signed_in(winner).get(f"/tables/{game.id}/result/").text


def test_a_stored_game_that_someone_had_left_keeps_the_terms_that_were_told(new_game):
    game, untouched = new_game(3), new_game(3)
    play.leave(game.players[0], game.id)
    migration = import_module("fairtable.tables.migrations.0007_leaving_and_restoring")
    migration.keep_terms_of_games_already_left(apps, None)
    assert untouched.table.rates_after_leaving
    assert not departures.is_elo_at_stake(loading.from_row(game.table))
    play.leave(game.players[1], game.id)
    assert elos(game.players) == [1450, 1500, 1500]


def test_the_first_leaver_still_pays_when_the_rest_abandon_the_game(new_game):
    game = new_game(3)
    play.leave(game.players[0], game.id)
    for player in game.players[1:]:
        play.propose_abandon(player, game.id)
    assert game.table.state == "abandoned"
    assert (elos(game.players), scores(game.players)) == ([1450, 1500, 1500], [70, 75, 75])
    assert [record(player)["played"] for player in game.players] == [1, 0, 0]


def test_the_first_leaver_still_pays_when_everyone_deserts(new_game):
    game = new_game(2, computer_players=2)
    people = [player for player in game.players if player]
    for player in people:
        play.leave(player, game.id)
    assert game.table.ending == "deserted"
    assert scores(people) == [70, 75]


def test_a_game_abandoned_by_agreement_costs_nothing(new_game):
    game = new_game(3)
    for player in game.players:
        play.propose_abandon(player, game.id)
    assert game.table.state == "abandoned"
    assert (elos(game.players), scores(game.players)) == ([1500] * 3, [75] * 3)


def test_a_later_expulsion_is_still_an_expulsion(clock, new_game):
    game = new_game(3)
    play.leave(game.players[2], game.id)
    absent = expel_the_mover(game, clock)
    assert (elos([absent]), scores([absent])) == ([1450], [70])


def test_conceding_is_an_ordinary_loss(new_game):
    game = new_game(2)
    play.concede(game.players[0], game.id)
    assert (elos(game.players), scores(game.players)) == ([1470, 1530], [76, 76])


def test_a_seat_emptied_by_a_sanction_costs_nobody_anything(new_game):
    game = new_game(2)
    play.remove_from_games(game.players[0])
    assert (elos(game.players), scores(game.players)) == ([1500, 1500], [75, 76])
    assert record(game.players[0])["played"] == 0


@pytest.mark.parametrize("options", [{"rated": False}, {"speed": "none"}])
def test_a_friendly_game_counts_for_hits_but_not_for_elo(new_game, options):
    game = new_game(2, **options)
    play.concede(game.players[0], game.id)
    assert record(game.players[1]) == {"elo": 1500, "played": 1, "wins": 1, "hits": 100}


def test_a_game_with_a_computer_player_counts_only_for_reputation(new_game):
    game = new_game(2, computer_players=1)
    leaver = next(player for player in game.players if player)
    play.leave(leaver, game.id)
    assert record(leaver) == {"elo": 1500, "played": 0, "wins": 0, "hits": 0}
    assert scores([leaver]) == [70]


@pytest.mark.parametrize("ending", [play.leave, play.concede])
def test_a_game_with_no_other_person_changes_nothing(new_game, new_member, ending):
    alone = new_member()
    ending(alone, new_game([alone], computer_players=1).id)
    assert (elos([alone]), scores([alone]), record(alone)["played"]) == ([1500], [75], 0)


def test_overlapping_games_both_count(new_game, new_member):
    pair = [new_member(), new_member()]
    for game in [new_game(pair), new_game(pair)]:
        play.concede(pair[0], game.id)
    assert elos(pair) == [1445, 1555]


def test_winning_your_share_of_games_is_fifty_percent_hits(new_member):
    north, east, south = (new_member() for _ in range(3))
    for order in [(north, east, south), (east, south, north), (south, north, east)]:
        finished(*order)
    finished(north, east, ranks=[1, 1])
    assert [record(member)["hits"] for member in (north, east, south)] == [50, 50, 50]
