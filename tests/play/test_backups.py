import pytest

from fairtable.play import actions as play
from fairtable.play import backups
from fairtable.play.moving import uptime
from fairtable.play.moving.faults import bring_back_tables, set_aside
from fairtable.tables.models import Table
from tests.support.results import elos, scores, signed_in

pytestmark = pytest.mark.usefixtures("clock")


def test_a_download_is_logged_where_its_member_could_learn_secrets_or_dice(new_game, new_member):
    pair = [new_member(), new_member()]
    games = [new_game(pair, game=key) for key in ("acquire", "backgammon", "reversi")]
    over, others = new_game(pair), new_game(2)
    play.concede(pair[0], over.id)
    backups.note_backup_download(pair[0])
    logged = ["north downloaded a backup" in game.log()[-1] for game in [*games, over, others]]
    assert logged == [True, True, False, False, False]
    assert games[0].view()["rated"]


@pytest.mark.parametrize("players", [2, 3])
def test_a_restored_game_with_secrets_is_unrated_and_free_to_leave(new_game, players):
    game, open_game = new_game(players), new_game(2, game="reversi")
    assert (backups.unrate_restored_games(), backups.unrate_restored_games()) == (1, 0)
    assert (game.view()["rated"], game.view()["free_to_leave"]) == (False, True)
    assert (open_game.view()["rated"], open_game.view()["free_to_leave"]) == (True, False)
    leaver = game.players[0]
    assert "restored from a backup" in game.log()[-1]
    assert "It goes on unrated" in leaver.notifications.get(kind="table_news").text
    client = signed_in(leaver)
    question = client.get(f"/api/tables/{game.id}/leaving-cost").json()["text"]
    assert "restored from a backup, and is not rated. It costs you nothing" in question
    game.move()
    for player in game.players[:-1]:
        play.leave(player, game.id)
    assert (elos(game.players), scores([leaver])) == ([1500] * players, [75])
    assert "restored from a backup" in client.get(f"/tables/{game.id}/result/").text


def test_a_restored_game_that_is_set_aside_says_so_when_it_comes_back(new_game):
    game, without_rules = new_game(2), new_game(2)
    Table.objects.filter(id=without_rules.id).update(rules_version=99)
    for each in (game, without_rules):
        set_aside(each.id, uptime.now())
    assert backups.unrate_restored_games() == 2
    assert game.table.deadline is None
    bring_back_tables(uptime.now())
    assert "restored from a backup" in game.log()[-2]
    assert game.view()["log_length"] == len(game.log())
    assert (game.view()["rated"], game.view()["free_to_leave"]) == (False, True)
    assert "can go on" in game.players[0].notifications.latest("id").text
