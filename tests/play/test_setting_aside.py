import pytest

from accounts.models import Member
from fairtable.play import actions as play
from fairtable.play.moving import loading, uptime
from fairtable.play.moving.faults import bring_back_tables
from games.shelf.reversi import Reversi
from games.tools import registry
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import signed_in

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("found_by", ["a restart", "the sweep"])
def test_a_game_whose_rules_are_gone_stops_no_other_and_waits_for_them(
    new_game, new_member, clock, client, monkeypatch, found_by
):
    owner = new_member("keeper")
    Member.objects.filter(pk=owner.pk).update(is_owner=True)
    lost, other = new_game(2, game="reversi", speed="fast"), new_game(2, speed="fast")
    mover = lost.mover
    with monkeypatch.context() as uninstalled:
        uninstalled.delitem(registry._BY_VERSION, ("reversi", 1))
        uninstalled.delitem(registry.GAMES, "reversi")
        loading._remembered.clear()
        clock.advance(seconds=10, sweep=found_by == "the sweep")
        clock.jump(hours=1)
        assert client.get("/healthz").status_code == 200
        assert other.move().version == 1
        with refused("game_unavailable"):
            play.move(mover, lost.id, 0, {})
        run_jobs()
        for member in (*lost.players, owner):
            (told,) = member.notifications.filter(kind="site_fault")
            assert "Reversi cannot go on" in told.text
        for path in ("/", f"/players/{mover.name}/", "/lobby/calls/", "/games/"):
            assert signed_in(mover).get(path).status_code == 200
        assert "Nothing is lost" in signed_in(mover).get(f"/tables/{lost.id}/").text
        bring_back_tables(uptime.now())
        assert lost.table.set_aside_at
    bring_back_tables(uptime.now())
    assert lost.seat(mover)["clock_ms"] == 170_000
    assert lost.move().version == 1


def test_a_computer_player_that_fails_stops_only_its_own_table(new_game, clock, monkeypatch):
    broken, sound = (new_game(1, computer_players=1, game=key) for key in ("reversi", "acquire"))
    for game in (broken, sound):
        while game.snapshot.computer_to_move() is None:
            game.move()
    monkeypatch.setattr(Reversi, "computer_move", lambda *asked: 1 / 0)
    clock.advance(seconds=1)
    assert broken.table.set_aside_at
    assert sound.snapshot.people_to_move()
