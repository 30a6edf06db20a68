from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.utils import timezone

from accounts.actions import suspend
from fairtable.foundation.background.models import Job, StoredEvent
from fairtable.lobby import actions as lobby
from fairtable.pages.own_data.actions import delete_account
from fairtable.pages.own_data.export import everything_about
from fairtable.play import actions as play
from fairtable.ratings.actions import restore_games, void_games
from fairtable.tables.models import Table
from fairtable.tournaments.actions import entering, organising, running, tables
from tests.support.races import race
from tests.support.services import eventually
from tests.support.tournaments import catch_up, news, people


def concede_all(night):
    return [partial(play.concede, people(table)[0], table.row.game_id) for table in night.tables]


@pytest.mark.django_db(transaction=True)
def test_races_seat_no_round_twice_and_overfill_nothing(contest, organiser, new_member):
    night = contest(7, game="reversi", table_size=2, most_entrants=8)
    race(*(partial(entering.join, new_member(), night.id, by_program=True) for _ in range(3)))
    start = partial(organising.start, organiser, night.id)
    assert sorted(race(start, start)) == ["ok", "started"]

    def concede_then_advance(concede):
        concede()
        running.advance(night.id)

    race(*(partial(concede_then_advance, concede) for concede in concede_all(night)))
    assert (len(night.card.rounds), Table.objects.count()) == (2, 8)
    assert sorted(night.points.values()) == [1] * 4 + [2] * 4


def test_a_failure_while_seating_leaves_nothing_half_done(contest, monkeypatch, clock):
    night, started = contest(8, game="reversi", table_size=2), []

    def dies_at_the_third(*arguments):
        started.append(lobby.start_arranged(*arguments))
        if len(started) == 3:
            raise KeyboardInterrupt
        return started[-1]

    monkeypatch.setattr(tables, "start_arranged", dies_at_the_third)
    with pytest.raises(KeyboardInterrupt):
        night.start()
    assert (night.card.rounds, Table.objects.count()) == ([], 0)
    clock.advance(seconds=1)
    assert (len(night.card.rounds), Table.objects.count()) == (1, 4)


def test_the_tables_that_a_failure_left_unstarted_start_by_themselves(contest, monkeypatch, clock):
    night = contest(18, game="reversi", table_size=2)

    def dies(_seconds):
        raise KeyboardInterrupt

    with monkeypatch.context() as failing:
        failing.setattr(tables, "time", SimpleNamespace(sleep=dies))
        with pytest.raises(KeyboardInterrupt):
            night.start()
    assert Table.objects.count() == tables.STARTED_AT_ONCE
    clock.advance(seconds=5)
    assert [table.row.state for table in night.tables] == ["playing"] * 9
    assert {tuple(news(player)) for player in night.players} == {
        ("Your game of Reversi has started.",)
    }


def test_a_result_is_found_even_if_its_event_is_lost(contest, clock):
    night = contest(2, game="reversi", table_size=2, rounds=1).start()
    concede_all(night)[0]()
    StoredEvent.objects.all().delete()
    clock.advance(minutes=10)
    assert night.state == "finished"


@pytest.mark.very_slow
def test_two_workers_and_kills_seat_each_round_once(
    contest, redis_server, start_site, start_worker
):
    night = contest(8, game="reversi", table_size=2, rounds=4).start()
    processes = [start(REDIS_URL=redis_server.url) for start in (start_site, *[start_worker] * 2)]
    for number in range(1, 5):
        eventually(lambda number=number: len(night.card.rounds) == number)
        for concede in concede_all(night):
            concede()
        victim = processes[number % len(processes)]
        victim.kill()
        Job.objects.update(run_at=timezone.now())  # as when its leases have run out
        victim.start()
    eventually(lambda: night.state == "finished")
    assert (Table.objects.count(), sum(night.points.values())) == (16, 16 * 3)


def test_a_voided_game_gives_the_cheat_nothing_until_an_appeal(contest):
    night = contest(3, game="acquire", rounds=1).start().play_to_the_end()
    cheat, game = night.players[0], [night.tables[0].row.game_id]
    void_games(cheat, game)
    catch_up()
    assert [night.points[player] for player in night.players] == [0, 4, 2.5]
    assert not cheat.trophies.exists()
    restore_games(cheat, game)
    catch_up()
    assert cheat.trophies.get().rank == 1


def test_a_suspended_player_ranks_last_and_is_not_seated_meanwhile(contest):
    league = contest(6, game="acquire", format="league", table_size=3, rounds=3).start()
    banned = league.players[0]
    suspend(banned, timezone.now() + timedelta(days=1))
    lobby.withdraw_everywhere(banned)
    for table in league.tables:
        organising.score_as_it_stands(league.organiser, league.id, table.row.pk)
    assert league.points[banned] == 1
    assert league.seated() == set(league.players[1:])
    suspend(banned, None)
    league.play_round()
    assert banned in league.seated()


def test_a_deleted_account_leaves_its_results_and_no_name(contest, client):
    night, coming = contest(4, rounds=2, break_seconds=60).start(), contest()
    gone = night.players[0]
    name = gone.name
    entering.join(gone, coming.id)
    night.play_round()
    assert everything_about(gone)["tournaments"]["results"][0]["rank"] == 1
    before = night.points
    delete_account(gone)
    assert night.points == before
    assert coming.standings == {}
    organising.seat_now(night.organiser, night.id, 2)
    assert gone not in night.seated()
    assert name not in client.get(f"/tournaments/{night.id}/").text


def test_newcomers_take_over_a_round_that_everyone_has_left_unplayed(contest, new_member, clock):
    night = contest(2, game="reversi", table_size=2, by_program=False).start()
    newcomers = {new_member(), new_member()}
    for newcomer in newcomers:
        entering.join(newcomer, night.id, by_program=True)
    for player in night.players:
        entering.leave(player, night.id)
    clock.advance(seconds=5)
    [playing] = [table for table in night.card.rounds[0].tables if table.row.game_id]
    assert set(people(playing)) == newcomers


def test_a_tournament_ends_when_its_game_is_withdrawn(contest):
    night = contest(2, game="reversi", table_size=2).start()
    lobby.withdraw_game("reversi")
    night.play_round()
    assert (night.state, len(night.card.rounds)) == ("finished", 1)
