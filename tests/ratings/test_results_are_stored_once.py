from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from fairtable.play import actions as play
from fairtable.ratings import actions as ratings
from fairtable.ratings.models import Outcome
from reputation import actions as reputation
from reputation.models import LedgerEntry
from tests.reputation.ledgers import rebuilt_score
from tests.support.results import elos, figures, finished, record, scores, set_reputation, standing


def at_once(*jobs):
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        list(threads.map(run, jobs))


def test_settling_a_game_again_changes_nothing(new_member):
    pair = [new_member(), new_member()]
    table = finished(*pair, late=pair)
    before = [figures(member) for member in pair]
    ratings.settle(table, list(table.seats.all()))
    reputation.settle(table, list(table.seats.all()))
    assert [figures(member) for member in pair] == before


def test_the_database_refuses_a_second_rating_change_for_a_seat(new_member):
    finished(new_member(), new_member())
    with pytest.raises(IntegrityError), transaction.atomic():
        Outcome.objects.first().save(force_insert=True)


def test_the_last_move_the_result_and_the_figures_commit_together(new_game, monkeypatch):
    game = new_game(2)
    settle = reputation.settle

    def crash(table, seats):
        settle(table, seats)
        raise OSError("the power fails")

    with monkeypatch.context() as patch:
        patch.setattr(reputation, "settle", crash)
        with pytest.raises(OSError, match="power"):
            game.play_to_the_end()
    table = game.table
    assert (table.state, table.moves.count()) == ("playing", table.version)
    assert (elos(game.players), scores(game.players)) == ([1500, 1500], [75, 75])

    game.play_to_the_end()
    assert game.table.state == "finished"
    assert [record(player)["played"] for player in game.players] == [1, 1]
    assert scores(game.players) == [76, 76]


def test_an_ending_takes_no_more_queries_at_twenty_seats_than_at_four(new_game, new_member):
    def queries_at(seats):
        members = [set_reputation(new_member(), games_since_leaving=1) for _seat in range(seats)]
        finished(*members)
        game = new_game(members, game="categories", rated=True)
        with CaptureQueriesContext(connection) as queries:
            play.score_as_it_stands(game.id)
        assert Outcome.objects.filter(seat__table=game.id).count() == seats
        assert LedgerEntry.objects.filter(table=game.id).count() == seats
        return len(queries)

    assert queries_at(20) <= queries_at(4)


def test_games_that_end_at_the_same_moment_all_count(transactional_db, new_game, new_member):
    pair = [new_member(), new_member()]
    games = [new_game(pair) for _ in range(4)]
    at_once(*(lambda game=game: play.concede(pair[0], game.id) for game in games))
    assert elos(pair) == [1407, 1593]  # 30 + 24.9 + 20.8 + 17.7
    assert scores(pair) == [rebuilt_score(member) for member in pair] == [77, 77]


def test_the_last_two_answers_at_once_unseal_the_thumbs_once(transactional_db, new_member):
    north, east = new_member(), new_member()
    table = finished(north, east)
    at_once(
        lambda: reputation.give_thumbs(north, table, [reputation.Answer(east, "up")]),
        lambda: reputation.give_thumbs(east, table, [reputation.Answer(north, "up")]),
        reputation.unseal_due_thumbs,
    )
    assert [(standing(one)["score"], standing(one)["up"]) for one in (north, east)] == [(77, 1)] * 2
