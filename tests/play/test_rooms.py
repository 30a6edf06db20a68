"""Rooms are driven here on a loop of the test's own, with watchers that only collect text."""

import asyncio
import json
from contextlib import suppress

import pytest

from fairtable.foundation.refused import Refused
from fairtable.play import actions as play
from fairtable.play.sockets import watchers as table_sockets
from fairtable.presence.handshake import Caller
from tests.support.loops import run


class Watcher:
    wants_moves = False

    def __init__(self, member=None, language="en"):
        self.caller = Caller(member, None, "127.0.0.1", language, in_browser=False)
        self.viewer, self.texts = member, []

    async def send(self, text):
        self.texts.append(text)


def show(game, watchers, *rounds):
    async def in_a_room():
        sockets = table_sockets.enter(game.id)
        sockets.watchers.update(watchers)
        for snapshot in rounds:
            await sockets._show(snapshot)
        sockets.leave(watchers[0])

    run(in_a_room())


def test_five_hundred_spectators_share_one_view(new_game, monkeypatch):
    game = new_game(2)
    built, rules = [], game.snapshot.terms.rules
    view = rules.view
    monkeypatch.setattr(type(rules), "view", lambda _, *of: built.append(of[1]) or view(*of))
    spectators, players = [Watcher() for _ in range(500)], [Watcher(p) for p in game.players]
    show(game, spectators + players, game.snapshot)
    assert sorted(built, key=str) == [0, 1, None]
    assert len({id(spectator.texts[0]) for spectator in spectators}) == 1
    assert json.loads(spectators[0].texts[0])["game"]["hand"] is None
    assert [json.loads(player.texts[0])["you"] for player in players] == [0, 1]


def test_a_view_is_never_sent_out_of_order_or_for_a_mere_receipt(new_game, clock):
    game = new_game(2)
    first = game.snapshot
    seen = play.see(game.mover, game.id, 0)
    moved = game.move()
    watcher = Watcher()
    show(game, [watcher], first, seen, moved, first, moved)
    assert seen.revision == first.revision + 1
    assert [json.loads(text)["version"] for text in watcher.texts] == [0, 1]


def test_players_who_wake_together_cost_one_round_of_views(new_game, monkeypatch):
    monkeypatch.setattr(table_sockets, "PRESENCE_WAITS_SECONDS", 0)
    game, watcher = new_game(2), Watcher()
    snapshot = game.snapshot

    async def in_a_room():
        sockets = table_sockets.enter(game.id)
        sockets.watchers.add(watcher)
        sockets._presence = {player.pk: "inactive" for player in game.players}
        await sockets._show(snapshot)
        for player in game.players:
            await sockets._hear_presence("", {"member": player.pk, "presence": "active"})
        for _turn in range(3):
            await asyncio.sleep(0)
        await sockets._hear_presence("", {"member": game.players[0].pk, "presence": "offline"})
        sockets.leave(watcher)

    run(in_a_room())
    shown = [[seat["presence"] for seat in json.loads(text)["seats"]] for text in watcher.texts]
    assert shown == [["inactive"] * 2, ["active"] * 2, ["offline", "active"]]


@pytest.mark.parametrize(("accepted", "versions"), [(True, [0, 2]), (False, [0, 1])])
def test_when_seats_move_together_the_next_view_is_still_the_receipt(new_game, accepted, versions):
    game = new_game(4, game="hearts")
    first, other_passed, own_passed = game.snapshot, game.move(), game.move()
    watcher = Watcher(game.players[1])

    async def in_a_room():
        sockets = table_sockets.enter(game.id)
        sockets.watchers.add(watcher)
        await sockets._show(first)
        with suppress(Refused), sockets.judging(watcher, 0):
            await sockets._show(other_passed)
            if not accepted:
                raise Refused("illegal", "No.")
            await sockets._show(own_passed)
        await asyncio.sleep(0)
        sockets.leave(watcher)

    run(in_a_room())
    assert [json.loads(text)["version"] for text in watcher.texts] == versions
