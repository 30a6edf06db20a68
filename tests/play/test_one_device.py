from random import Random

import pytest
from django.utils import timezone

from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import companions
from fairtable.pages.own_data.actions import delete_account
from fairtable.play import actions as play
from fairtable.play.moving import loading
from fairtable.presence.models import Presence
from fairtable.ratings.models import Outcome
from fairtable.tables import history
from tests.support.games import Game
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import signed_in


class SharedGame(Game):
    """`players` has the holder in each of their companions' seats."""

    def __init__(self, holder, names, game, *, remote=(), computers=0, **terms):
        request = lobby.TableRequest(game, 1 + len(names) + len(remote) + computers, **terms)
        self.id = lobby.open_table(holder, request, by_program=True).id
        for name in names:
            companions.add_companion(holder, self.id, name)
        for member in remote:
            lobby.join(member, self.id, by_program=True)
        lobby.start_with_computers(holder, self.id)
        self.players = [seat.member or seat.holder for seat in self.table.seats.all()]
        self._chance = Random(0)


@pytest.fixture
def holder(new_member, clock, monkeypatch):
    monkeypatch.setattr(loading, "remember", loading.keep)
    return new_member()


def test_two_play_a_whole_game_on_one_device_and_then_a_rematch(holder):
    game = SharedGame(holder, ["Zoé"], "reversi")
    view = game.view(holder)
    assert (view["you"], view["rated"], view["clock"]) == (0, False, None)
    play.move(holder, game.id, 0, view["moves"][0])
    assert game.view(holder)["you"] == 1
    with refused("stale"):  # a second tap is not the next player's move
        play.move(holder, game.id, 0, game.view(holder)["moves"][0])
    assert play.take_back(holder, game.id).version == 2
    assert play.propose_pause(holder, game.id).is_paused
    assert not play.resume(holder, game.id).is_paused
    game.play_to_the_end()
    run_jobs()

    names = history.record(game.table)["names"]
    assert sorted(names) == sorted([holder.name, "~Zoé"])
    assert not Outcome.objects.exists()
    for page in ("result", "replay"):
        assert "~Zoé" in signed_in(holder).get(f"/tables/{game.id}/{page}/").text
    again = lobby.rematch(holder, game.id)
    assert (again.state, [seat.name for seat in again.seats.all()]) == ("playing", names[::-1])
    play.leave(holder, again.id)
    delete_account(holder)
    assert "~Zoé" not in history.record(game.table)["names"]


def test_a_companions_turn_calls_the_holder_back(holder, new_member, client):
    game = SharedGame(holder, ["Zoé"], "yatzy", remote=[new_member()])
    client.force_login(holder)
    movers = set()
    while len(movers) < 3:
        [seat] = game.snapshot.people_to_move()
        movers.add(seat)
        is_here = game.players[seat] == holder
        assert f'data-waiting="{int(is_here)}"' in client.get("/lobby/calls/").text
        assert ("1 is waiting for you" in client.get("/").text) == is_here
        game.move()


def test_a_view_has_one_hand_and_it_is_that_of_whoever_must_move(holder, new_member):
    remote = new_member()
    game = SharedGame(holder, ["Zoé"], "hearts", remote=[remote], computers=1)
    rules, shown = game.snapshot.terms.rules, set()
    for _move in range(16):
        view, snapshot = game.view(holder), game.snapshot
        due = [seat for seat in snapshot.people_to_move() if game.players[seat] == holder]
        assert game.players[view["you"]] == holder
        assert not due or view["you"] == due[0]
        assert view["game"] == rules.view(snapshot.position, view["you"])
        shown.add(view["you"])
        game.move()
    assert shown == {*view["device"]["seats"]}
    assert "device" not in game.view(remote)
    play.propose_pause(remote, game.id)
    assert play.agree(holder, game.id, "pause").is_paused


def test_those_on_a_device_are_expelled_and_come_back_together(holder, new_member, clock):
    remote = new_member()
    game = SharedGame(holder, ["Zoé"], "yatzy", remote=[remote], speed="fast", stand_in=True)
    slow = next(seat.number for seat in game.table.seats.all() if seat.is_companions)
    while game.snapshot.people_to_move() != [slow]:
        game.move()
    clock.advance(minutes=3)
    play.expel(remote, game.id, slow)
    run_jobs()
    assert [seat.member for seat in game.table.seats.filter(occupied=True)] == [remote]
    assert holder.notifications.filter(kind="expulsion").exists()
    assert len(play.take_seat_back(holder, game.id).people_playing()) == 3


def test_a_holder_who_is_there_keeps_each_seat_on_the_device_from_expulsion(
    holder, new_member, clock
):
    other = new_member()
    game = SharedGame(holder, ["Zoé"], "hearts", remote=[other], computers=1, speed="none")
    clock.advance(minutes=11, sweep=False)
    Presence.objects.create(member=holder, seen_at=timezone.now(), acted_at=timezone.now())
    for seat in game.snapshot.device_of(game.players.index(holder)):
        with refused("not_expellable"):
            play.expel(other, game.id, seat)


def test_who_may_be_seated_and_where(holder, new_member):
    table = lobby.open_table(holder, lobby.TableRequest("acquire", 3))
    other = new_member()
    with refused("not_seated"):
        companions.add_companion(other, table.id, "Bo")
    lobby.join(other, table.id)
    answer = signed_in(other).post(
        f"/api/tables/{table.id}/companions", {"name": " Bo "}, "application/json"
    )
    assert answer.json() == {"name": "~Bo"}
    for name, code in (("bo", "name_taken"), ("<b>", "bad_name"), ("Cy", "full")):
        with refused(code):
            companions.add_companion(holder, table.id, name)
    with refused("no_seat"):
        companions.remove_companion(holder, table.id, other.companions.get().pk)
    lobby.leave(other, table.id)
    assert table.seats.count() == 1
    slow = lobby.open_table(holder, lobby.TableRequest("reversi", 2, speed="day"))
    with refused("no_companions"):
        companions.add_companion(holder, slow.id, "Bo")
