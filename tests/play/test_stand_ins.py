from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader

from accounts.actions import change_site
from bench import arranged_leaving
from fairtable.moderation.actions import sanctioning
from fairtable.play import actions as play
from fairtable.play.models import Holiday
from fairtable.tables.models import Table
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import elos, record, scores, set_reputation, signed_in, standing, thumb


def expelled_from(game, clock):
    """The mover runs out of time, and is expelled."""
    absent = game.mover
    other = next(player for player in game.players if player != absent)
    clock.advance(minutes=4, seconds=1, sweep=False)
    play.expel(other, game.id, game.players.index(absent))
    return absent, other


def let_stand_in_play(game, absent, turns):
    seat = game.players.index(absent)
    while game.snapshot.proceedings.seats[seat].stand_in_turns < turns:
        game.move()


def come_back(member, game):
    return signed_in(member).post(f"/api/tables/{game.id}/return")


def leaving_cost(member, game):
    return signed_in(member).get(f"/api/tables/{game.id}/leaving-cost").json()


def test_a_stand_in_is_a_tables_option_and_a_clubs_default(new_member):
    client = signed_in(new_member())

    def opened(**terms):
        body = {"game": "reversi", "seats": 2, **terms}
        table_id = client.post("/api/tables", body, "application/json").json()["id"]
        return Table.objects.get(id=table_id).has_stand_ins

    assert (opened(), opened(stand_in=True)) == (False, True)
    change_site(has_stand_ins=True)
    assert (opened(), opened(stand_in=False)) == (True, False)


def test_a_stand_in_carries_on_in_a_game_for_two(clock, new_game):
    game = new_game(2, game="reversi", stand_in=True)
    leaver, stayer = expelled_from(game, clock)
    assert (game.seat(leaver)["status"], game.seat(leaver)["stand_in"]) == ("zombie", True)
    clock.advance(seconds=5)
    assert (game.snapshot.version, game.mover) == (1, stayer)
    game.play_to_the_end()
    assert game.view()["result"]["ranks"] == [2, 1]
    assert elos_at(game) == [1460, 1500]


def test_whoever_chose_to_leave_cannot_come_back(new_game):
    game = new_game(3, stand_in=True)
    play.leave(game.players[0], game.id)
    assert come_back(game.players[0], game).json()["code"] == "no_return"


def elos_at(game):
    return [record(player, game.table.game)["elo"] for player in game.players]


def test_whoever_returns_in_time_and_finishes_keeps_their_place_and_most_of_the_penalty(
    clock, new_game
):
    game = new_game(2, game="reversi", stand_in=True)
    absent, other = expelled_from(game, clock)
    assert (scores([absent]), elos_at(game)) == ([70], [1460, 1500])
    clock.advance(seconds=0)
    assert "you can take your seat back" in absent.notifications.get(kind="expulsion").text
    let_stand_in_play(game, absent, 3)
    clock.advance(hours=1, sweep=False)  # alone with a computer, the other had no clock
    for _click in range(2):
        assert come_back(absent, game).status_code == 200
    assert "stand_in" not in game.seat(absent)
    assert (game.seat(other)["status"], game.seat(other)["expellable"]) == ("to_move", False)
    assert game.table.seats.get(member=absent).occupied
    play.concede(other, game.id)
    assert game.view()["result"]["ranks"] == [1, 2]
    assert (scores([absent]), elos_at(game)) == ([73], [1528, 1470])
    assert record(absent, "reversi") == {"elo": 1528, "played": 1, "wins": 1, "hits": 100}
    assert standing(absent)["finished"] == 100
    run_jobs()
    assert not absent.notifications.filter(kind="expulsion").exists()
    assert "the 2 points that you lost come back" in signed_in(absent).get("/reputation/").text


def test_a_stored_game_that_was_finished_after_returning_counts_as_finished(clock, new_game):
    game = new_game(2, game="reversi", stand_in=True)
    absent, other = expelled_from(game, clock)
    come_back(absent, game)
    play.concede(other, game.id)
    for member in game.players:
        set_reputation(member, games=4, games_left=2)
    migration = import_module("reputation.migrations.0005_finished_after_returning")
    then = MigrationLoader(None).project_state(("reputation", "0005_finished_after_returning"))
    migration.count_as_finished(then.apps, None)
    assert [standing(member)["finished"] for member in (absent, other)] == [75, 50]


def test_whoever_returns_after_four_turns_ranks_last(clock, new_game, monkeypatch):
    game = new_game(2, game="reversi", stand_in=True)
    absent, _other = expelled_from(game, clock)
    let_stand_in_play(game, absent, 4)
    assert not game.seat(absent)["place_counts"]
    come_back(absent, game)
    rules = game.snapshot.terms.rules
    won = rules.result(game.snapshot.position).__class__((1, 2), (64, 0))
    monkeypatch.setattr(type(rules), "result", lambda _rules, _state: won)
    game.play_to_the_end()
    assert game.view()["result"]["ranks"] == [2, 1]
    assert (scores([absent]), elos_at(game)) == ([73], [1468, 1530])


def test_a_player_returns_once_a_game(clock, new_game):
    game = new_game(3, stand_in=True)
    absent, _other = expelled_from(game, clock)
    come_back(absent, game)
    assert expelled_from(game, clock)[0] == absent
    assert "only once" in come_back(absent, game).json()["message"]
    assert (scores([absent]), elos([absent])) == ([70], [1450])


def test_nobody_returns_after_a_sanction_or_without_a_stand_in(clock, new_game):
    game = new_game(3, stand_in=True)
    absent, other = expelled_from(game, clock)
    for member in (absent, other):
        sanctioning.ban(member, "Spam", days=1)
        sanctioning.unban(member)
        member.refresh_from_db()
        with refused("no_return"):
            play.take_seat_back(member, game.id)
    plain = new_game(3)
    with refused("no_return"):
        play.take_seat_back(expelled_from(plain, clock)[0], plain.id)


def test_a_stand_ins_move_does_not_end_its_members_holiday(clock, new_game):
    game = new_game(3, speed="day", stand_in=True)
    leaver = game.mover
    play.leave(leaver, game.id)
    signed_in(leaver).post("/api/me/holiday", {"days": 5}, "application/json")
    until = Holiday.objects.get().until
    game.move()
    assert Holiday.objects.get().until == until


def test_the_owner_can_have_those_who_stayed_rated_after_an_expulsion(clock, new_game):
    change_site(rates_stayers=True)
    game = new_game(3)
    first, second = expelled_from(game, clock)
    assert "rated as finishing behind" in leaving_cost(second, game)["text"]
    play.leave(second, game.id)
    assert elos(game.players) == [1450, 1500, 1540]
    assert record(second)["played"] == 1
    assert "rated by their final ranks" in signed_in(first).get(f"/tables/{game.id}/result/").text


@pytest.mark.parametrize("plan", arranged_leaving.PLANS)
def test_two_friends_gain_nothing_by_arranging_a_leaving(plan):
    pair, friend = arranged_leaving.gains(arranged_leaving.PLANS[plan], games=1000)
    assert sum(pair) < 0
    assert max(friend) < 1e-9


def test_the_stated_cost_of_leaving_is_what_it_takes(clock, new_game, new_member):
    member = new_member()
    games = [new_game([member, new_member(), new_member()]) for _game in range(2)]
    while games[1].mover != member:
        games[1].move()
    for game, points in zip(games, (5, 22), strict=True):
        cost, before = leaving_cost(member, game), (*elos([member]), *scores([member]))
        play.leave(member, game.id)
        assert (before[0] - cost["elo"], before[1] - points) == (*elos([member]), *scores([member]))
        assert f"{cost['elo']} Elo. You will lose {points} points" in cost["text"]
        clock.advance(minutes=20, sweep=False)
    game = new_game(3)
    _absent, waiting = expelled_from(game, clock)
    assert "costs you nothing" in leaving_cost(waiting, game)["text"]


def test_elo_never_falls_with_no_row_in_the_history(new_game):
    game = new_game(3)
    leaver = game.players[0]
    play.leave(leaver, game.id)
    page = signed_in(leaver).get(leaver.get_absolute_url())
    [past] = page.context["past_games"]
    assert past.outcome.shown_change == -50
    assert "The game goes on" in page.text


def test_a_club_of_friends_sees_no_reputation_and_keeps_reports(new_game, new_member):
    change_site(hides_reputation=True)
    game = new_game(2, min_reputation=99)
    north, east = game.players
    assert leaving_cost(north, game)["reputation"] == 0
    client = signed_in(north)
    paths = ("/", f"/tables/{game.id}/", "/open-a-table/?game=acquire")
    pages = [client.get(path).text for path in paths]
    play.concede(north, game.id)
    pages += [client.get(p).text for p in (east.get_absolute_url(), f"/tables/{game.id}/result/")]
    assert not [page for page in pages if "Reputation" in page or "Green thumb" in page]
    assert thumb(north, game.table, east, "up").json()["code"] == "no_reputation"
    assert client.get("/reputation/").status_code == 404
    assert client.get(f"/api/players/{east.name}").json()["reputation"] is None
    report = {"player": east.name, "reason": "insult"}
    assert client.post("/api/reports", report, "application/json").status_code == 200
