import subprocess
import sys

import pytest

from fairtable.foundation.refused import Refused
from fairtable.play import actions, queries
from fairtable.play.messages import MakeMove
from fairtable.presence.messages import Watch, checked_fields
from games.tools.registry import GAMES
from tests.presence.as_defined import as_defined
from tests.support.site import ROOT


def check_views(game, members):
    for viewer in (None, *members):
        as_defined(queries.view_for(viewer, game.id, with_moves=True))


@pytest.mark.parametrize("speed", ["normal", "none", "day"])
def test_the_views_of_a_game_in_which_things_happen(new_game, new_member, speed):
    members = [new_member() for _ in range(3)]
    game = new_game(members, computer_players=1, speed=speed, stand_in=True)
    check_views(game, members)
    actions.propose_abandon(members[0], game.id)
    check_views(game, members)
    for leaver in members:
        actions.leave(leaver, game.id)
        check_views(game, members)
    assert game.view()["ending"]


@pytest.mark.parametrize("key", GAMES)
def test_the_views_of_each_game(new_game, new_member, key):
    members = [new_member() for _ in range(GAMES[key].about.usual_players)]
    check_views(new_game(members, game=key), members)


@pytest.mark.parametrize(
    "wrong", [{"version": "3"}, {"state": "asleep"}, {"undefined": 1}, {"seats": [{"name": "a"}]}]
)
def test_a_message_that_differs_from_its_definition_is_noticed(new_game, wrong):
    with pytest.raises(AssertionError):
        as_defined(new_game(2).view() | wrong)


def test_a_request_s_fields_are_checked_and_others_are_ignored():
    watch = {"type": "watch", "topics": [], "age_ms": None, "colour": "red"}
    assert checked_fields(watch, Watch) == {"topics": []}
    with pytest.raises(Refused, match="age_ms"):
        checked_fields(watch | {"age_ms": "1"}, Watch)
    with pytest.raises(Refused, match="version"):
        checked_fields({"type": "move", "version": True, "move": {}}, MakeMove)
    with pytest.raises(Refused, match="“move”"):
        checked_fields({"type": "move", "version": 1}, MakeMove)


@pytest.mark.slow
def test_the_browser_s_types_and_the_reference_are_fresh():
    subprocess.run([sys.executable, ROOT / "scripts/socket_reference.py", "--check"], check=True)
