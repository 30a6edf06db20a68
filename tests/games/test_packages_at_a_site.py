"""A package's faults stop only its own tables, and a game needs nothing but its rules."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from bench.services import Web
from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.play.moving import faults, loading
from fairtable.play.turn_based.preferences import change_preferences
from fairtable.tables.models import Table
from games.base import BaseGame
from games.shelf.reversi import Reversi
from games.tools import registry
from tests.games.installing import install
from tests.support.browsers import PHONE, Browsers
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.site import call, site_environment, socket_to, token_of
from tests.table.playing import overflow, violations

# Hearts as the first release had it: no options, and no browser code under this key.
OLD_GAMES = """
from dataclasses import replace
from games.contract import About
from games.shelf.hearts import Hearts
from games.shelf.reversi import Reversi

class Cards(Hearts):
    a = Hearts.about
    about = About("cards", "Cards", a.players, 4, 30, a.summary, a.credits, a.score_label)

    def setup(self, players, seed):
        return super().setup(players, seed)

class Blind(Reversi):
    about = replace(Reversi.about, key="blind", name="Blind")

    def view(self, state, seat):
        return {"fault": 1 / 0} if state.last else super().view(state, seat)
"""


class Patience(BaseGame):
    about = replace(Reversi.about, key="patience", players=range(1, 2), usual_players=1, options=())

    def setup(self, players, seed):
        return 0

    def to_move(self, state):
        return [0] if state < 3 else []

    def moves(self, state, seat):
        return [{"type": "count"}]

    def play(self, state, seat, move):
        return state + 1

    def show(self, state, seat):
        return {"count": state}

    def scores(self, state):
        return [state]


def fail(*arguments):
    raise ZeroDivisionError


@pytest.fixture
def owner(new_member):
    return new_member("keeper", is_owner=True)


def told(member):
    run_jobs()
    return " ".join(each.text for each in member.notifications.filter(kind="site_fault"))


def test_rules_that_raise_on_a_legal_move_stop_the_table_and_on_junk_do_not(
    new_game, owner, monkeypatch
):
    game = new_game(2, game="reversi")
    monkeypatch.setattr(Reversi, "apply", fail)
    with refused("illegal"):
        play.move(game.mover, game.id, 0, {"square": None})
    assert not game.table.set_aside_at
    with refused("game_unavailable"):
        play.move(game.mover, game.id, 0, {"square": "f5"})
    assert "Reversi cannot go on" in told(owner)
    assert "1 game of reversi is stopped" in signed_in(owner).get("/settings/games/").text


def test_a_view_that_fails_stops_the_table_only_for_a_players_sake(new_game, client, monkeypatch):
    game = new_game(2, game="reversi")
    monkeypatch.setattr(Reversi, "view", fail)
    assert client.get(f"/api/tables/{game.id}").json()["code"] == "game_unavailable"
    assert not game.table.set_aside_at
    assert "Nothing is lost" in signed_in(game.players[0]).get(f"/tables/{game.id}/").text
    assert game.table.set_aside_at


def test_a_game_that_cannot_be_set_up_leaves_its_table_open(new_member, owner, monkeypatch):
    member = new_member()
    table = lobby.open_table(member, lobby.TableRequest("reversi", 2))
    monkeypatch.setattr(Reversi, "setup", fail)
    with refused("game_unavailable"):
        lobby.start_with_computers(member, table.id)
    assert (Table.objects.get().state, table.seats.count()) == ("open", 1)
    faults.tell_of_failed_starts()
    assert "Reversi could not start" in told(owner)


def test_a_game_for_one_is_played_to_its_end(new_game, monkeypatch):
    solo = Patience()
    monkeypatch.setitem(registry.GAMES, "patience", solo)
    monkeypatch.setitem(registry._BY_VERSION, ("patience", 1), solo)
    game = new_game(1, game="patience")
    game.play_to_the_end()
    assert game.view()["result"] == {"ranks": [1], "scores": [3]}
    assert signed_in(game.players[0]).get(f"/tables/{game.id}/result/").status_code == 200


def test_history_opens_when_a_package_is_removed(new_game, owner, monkeypatch):
    game = new_game(2, game="reversi", options={"opening": "random"})
    game.play_to_the_end()
    player, scores = game.players[0], game.view()["result"]["scores"]
    waiting = lobby.open_table(player, lobby.TableRequest("reversi", 2))
    monkeypatch.delitem(registry._BY_VERSION, ("reversi", 1))
    monkeypatch.delitem(registry.GAMES, "reversi")
    loading._remembered.clear()
    client = signed_in(player)
    result = client.get(f"/tables/{game.id}/", follow=True)
    assert sorted(each.score for each in result.context["standings"]) == sorted(scores)
    assert game.id in client.get(player.get_absolute_url()).text
    for path in ("/", waiting.get_absolute_url(), f"/api/tables/{game.id}/log", "/leaderboards/"):
        assert client.get(path, follow=True).status_code == 200, path
    assert client.get(f"/api/players/{player.name}").status_code == 200
    assert client.get(f"/tables/{game.id}/replay/").status_code == 409
    assert client.post(f"/api/tables/{waiting.id}/bots", {}, "application/json").status_code == 409
    assert client.post(f"/api/tables/{waiting.id}/leave").status_code == 200


@pytest.mark.slow
def test_a_site_plays_an_old_game_on_the_plain_table_beside_two_broken_ones(
    transactional_db, tmp_path, new_member, owner, chromium
):
    (tmp_path / "old_games.py").write_text(OLD_GAMES)
    for key, target in [
        ("cards", "old_games:Cards"),
        ("blind", "old_games:Blind"),
        ("lost", "a:B"),
    ]:
        install(tmp_path, key, target)
    member = new_member()
    with Web(tmp_path, site_environment(PYTHONPATH=str(tmp_path))) as site:

        def begin(game, seats):
            def post(path, **body):
                return call(site, "POST", f"/api/tables{path}", token_of(member), json=body).json()

            table_id = post("", game=game, seats=seats)["id"]
            for step in ["bots"] * (seats - 1) + ["start"]:
                post(f"/{table_id}/{step}")
            return table_id

        blind = begin("blind", 2)
        socket = socket_to(site, f"/ws/tables/{blind}/?moves=1", token_of(member))
        with pytest.raises(Exception, match="4409"):  # noqa: PT012
            view = socket.until(check=lambda view: view["moves"])
            socket.send("move", version=view["version"], move=view["moves"][0])
            socket.until(version=2)
        assert Table.objects.get(id=blind).set_aside_at

        change_preferences(member, confirming="always", lets_site_move=False)
        browsers = Browsers(chromium, site)
        page = browsers.open(f"/tables/{begin('cards', 4)}/", member, viewport=PHONE)
        expect(page.locator(".plain-view")).to_contain_text("Hearts broken")
        page.locator(".plain-move").first.click()
        page.get_by_role("button", name="Confirm my move").click()
        expect(page.locator("#log")).to_contain_text(f"{member.name} passes three cards.")
        page.get_by_role("button", name="Play: Card").first.wait_for()
        assert (overflow(page)[0], violations(page)) == (0, [])
        page.goto("/games/cards/")
        expect(page.locator("#rules")).to_contain_text("came without a page of rules")
        page = browsers.open("/settings/games/", owner)
        expect(page.locator(".notice.bad")).to_contain_text("No module named 'a'")
        browsers.close()
    assert browsers.errors == []
    assert "The game lost, of the package fairtable-lost, cannot be loaded" in told(owner)
