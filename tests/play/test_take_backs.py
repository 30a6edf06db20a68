from random import Random
from types import SimpleNamespace
from unittest import mock

import pytest
from msgspec.structs import replace

from fairtable.pages.own_data import export
from fairtable.play import actions as play
from fairtable.play.computers import asking, moves
from fairtable.play.moving import loading
from fairtable.play.referee import take_backs
from fairtable.play.turn_based import private
from fairtable.reviews.actions import try_again
from fairtable.reviews.decisions import versions_to_judge
from fairtable.tables import history
from fairtable.tables.models import Origin, Table
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import signed_in


@pytest.fixture
def friendly(new_game, clock):
    return lambda *members, **terms: new_game(
        *members or [2], **{"game": "reversi", "rated": False} | terms
    )


def undo(game, member):
    for player in (member, *(other for other in game.players if other and other != member)):
        play.take_back(player, game.id)


def test_a_move_is_taken_back_once_all_agree_and_nothing_is_deleted(friendly):
    game = friendly()
    first, second = game.players
    opening = game.view(first)
    assert not opening["can_take_back"]
    game.move()
    assert [game.view(who)["can_take_back"] for who in (first, second, None)] == [1, 0, 0]
    with refused("no_take_back"):
        play.take_back(second, game.id)
    for _click in range(2):
        play.take_back(first, game.id)
    assert game.view()["proposal"] == {"kind": "take_back", "seats": [0]}
    assert game.view()["version"] == 1
    play.take_back(second, game.id)

    view = game.view(first)
    assert (view["version"], view["game"], view["moves"]) == (2, opening["game"], opening["moves"])
    assert view["last_take_back"] == {"version": 2, "back_to": 0}
    assert game.table.moves.count() == 1
    log = signed_in(first).get(f"/api/tables/{game.id}/log").json()
    assert [line.get("taken_back") for line in log] == [None, True, None]
    assert len(log) == view["log_length"]
    with refused("stale"):
        play.move(first, game.id, 1, view["moves"][0])
    assert play.move(first, game.id, 2, view["moves"][-1]).version == 3


def test_where_take_backs_are_allowed(friendly):
    def can(game):
        game.move()
        return game.view(game.players[0])["can_take_back"]

    rated, in_a_tournament = friendly(rated=True), friendly()
    Table.objects.filter(id=in_a_tournament.id).update(origin=Origin.TOURNAMENT)
    loading._remembered.clear()
    assert [*map(can, (friendly(), rated, in_a_tournament))] == [True, False, False]
    with refused("no_take_backs"):
        play.take_back(rated.players[0], rated.id)


def test_a_bid_can_be_taken_back_until_a_card_is_played(friendly):
    game = friendly(4, game="spades")
    first = game.mover
    for _bid in range(4):
        game.move()
    assert all(game.view(player)["can_take_back"] for player in game.players)
    play.take_back(game.players[2], game.id)
    game.move()
    assert game.view()["proposal"] is None
    assert not any(game.view(player)["can_take_back"] for player in game.players)
    with refused("no_take_back"):
        play.take_back(first, game.id)


def test_whoever_is_refused_must_wait_and_the_view_says_when(friendly, clock):
    game = friendly(speed="none")
    first, second = game.players
    game.move()
    play.take_back(first, game.id)
    play.decline(second, game.id)
    assert not game.view(first)["can_take_back"]
    clock.advance(minutes=5)
    assert game.view(first)["can_take_back"]


@pytest.mark.parametrize("speed", ["fast", "day"])
def test_moving_and_taking_back_earns_no_time(friendly, clock, speed):
    game = friendly(speed=speed)
    first, second = game.players
    start = game.seat(first)
    for _round in range(3):
        clock.advance(seconds=5)
        game.move()
        game.move()
        undo(game, first)
    assert game.seat(first)["clock_ms"] == start["clock_ms"] - 15_000
    assert game.seat(second)["clock_ms"] == start["clock_ms"]
    if speed == "fast":
        assert game.seat(first)["move_ms"] == start["move_ms"] - 15_000


def test_the_computer_agrees_and_drops_the_move_that_it_was_thinking_of(friendly, monkeypatch):
    game = friendly(1, computer_players=1)
    person = next(filter(None, game.players))
    while game.snapshot.version < 4 or game.snapshot.computer_to_move() is None:
        before = game.snapshot
        game.move()
    thinking_from = game.snapshot
    after = play.take_back(person, game.id, thinking_from.version)
    assert after.position == before.position
    with refused("stale"):
        play.take_back(person, game.id, thinking_from.version)
    game.move()
    assert moves.move_once(thinking_from).version == after.version + 1
    monkeypatch.setattr(take_backs, "MOST_TAKE_BACKS", 1)
    with refused("too_many"):
        play.take_back(person, game.id)


def test_every_reader_finds_the_same_game_after_any_take_backs(friendly):
    game, chance = friendly(), Random(7)
    earlier, line = game.snapshot, [game.snapshot.position]
    for _step in range(40):
        asker = chance.choice(game.players)
        if chance.random() < 0.3 and game.view(asker)["can_take_back"]:
            undo(game, asker)
            del line[line.index(game.snapshot.position) + 1 :]
        else:
            line.append(game.move().position)
        latest = game.snapshot
        assert loading.from_row(game.table, earlier).position == latest.position
        assert loading.from_row(game.table).trail == latest.trail
        earlier = latest if chance.random() < 0.5 else earlier
    play.concede(game.mover, game.id)
    table, last = game.table, len(line) - 1
    assert last < table.version - 10

    assert list(history.positions(table)) == line
    assert len(history.record(table)["actions"]) == table.moves_standing == last
    assert len(asking._moves(table, table.version)) == last
    assert versions_to_judge(table) == [*range(last)]
    page = signed_in(asker).get(f"/tables/{game.id}/replay/?move={last}")
    log = page.context["film"]["log"]
    assert sorted({each["version"] for each in log if each["seat"] is not None}) == [
        *range(1, last + 1)
    ]
    again = try_again(asker, table, last - 1, 0, "normal")
    assert loading.load(again.id).position == line[-2]
    with refused("bad_version"):
        try_again(asker, table, last, 0, "normal")
    own = next(each for each in export._games(asker) if each["table"] == game.id)
    made = table.moves.filter(seat=game.players.index(asker)).count()
    assert len(own["moves"]) + len(own["moves_taken_back"]) == made


def test_in_a_turn_based_game_the_alerts_follow(friendly):
    game = friendly(speed="day")
    first, second = game.players
    game.move()
    play.take_back(first, game.id)
    run_jobs()
    assert "asks to take a move back" in second.notifications.latest("id").text
    play.agree(second, game.id, "take_back")
    run_jobs()
    assert not second.notifications.filter(kind="your_turn").exists()
    assert "your turn" in first.notifications.latest("id").text
    assert [seat.member for seat in game.table.seats.exclude(awaited_since=None)] == [first]
    game.move()
    missed = private.views_since_own_move(second, game.id)
    assert [(each["version"], each["seat"]) for each in missed] == [(2, None), (3, 0)]


def test_an_order_that_an_undone_move_used_stands_again(friendly, monkeypatch):
    monkeypatch.setattr(play, "secrets", SimpleNamespace(token_hex=lambda size: "41"))
    game = friendly(3, game="acquire", speed="week")
    rules = game.snapshot.terms.rules
    while True:  # until a holder who is not the last disposes of shares
        state = game.snapshot.position
        if state.phase == "dispose" and len(waiting := state.merger.defuncts[-1].to_dispose) > 1:
            break
        game.move()
    mover, holder = game.players[waiting[0]], game.players[waiting[1]]
    chain = rules.view(state, None)["options"]["chain"]
    private.leave_order(holder, game.id, chain, "sell")
    version = game.snapshot.version
    assert game.move().version == version + 2
    undo(game, mover)
    assert game.snapshot.position == state
    assert game.snapshot.proceedings.seats[waiting[1]].orders == {chain: "sell"}


def test_a_move_at_a_rated_table_keeps_nothing_for_take_backs(friendly):
    after = friendly(rated=True).move()
    assert after.trail == ()
    assert all(replace(seat, time_at_move=None) == seat for seat in after.proceedings.seats)


def test_a_look_at_missed_moves_is_the_same_after_any_earlier_looks(new_game):
    game = new_game(2, game="reversi", speed="day", rated=False)
    first, second = game.players
    for turn in range(8):
        game.move()
        if turn == 4:
            play.take_back(second, game.id)
            play.agree(first, game.id, "take_back")
        looks = [private.views_since_own_move(each, game.id) for each in game.players]
        with mock.patch.object(private, "_last_look", private._last_look.__wrapped__):
            assert looks == [private.views_since_own_move(p, game.id) for p in game.players]
    assert game.snapshot.proceedings.last_take_back
