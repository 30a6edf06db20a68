from datetime import timedelta

import pytest
from django.utils import timezone

from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.lobby import queries
from fairtable.tables.models import Table
from games.tools.registry import GAMES
from tests.support.results import finished, signed_in


def test_every_game_has_a_page_with_its_rules(client, db):
    catalogue = client.get("/games/").text
    for key in GAMES:
        assert f"/games/{key}/" in catalogue
        assert f"games/{key}/rules.html" in [t.name for t in client.get(f"/games/{key}/").templates]


@pytest.mark.parametrize("path", ["/games/acquire/", "/publishers/"])
def test_acquire_is_said_to_be_an_unlicensed_trademark(client, db, path):
    page = client.get(path).text
    assert "trademark of its owners, who have not licensed" in page
    assert "must have the rights" in page


def test_a_withdrawn_game_has_no_new_tables_but_games_go_on(new_member, new_game, client):
    game, north = new_game(3), new_member()
    waiting = lobby.open_table(north, lobby.TableRequest("acquire", 3))
    owner = signed_in(new_member(is_owner=True))
    owner.post("/settings/games/acquire/withdraw/")

    assert "acquire" not in [each["key"] for each in client.get("/api/games").json()]
    assert Table.objects.get(id=waiting.id).ending == "never_started"
    with pytest.raises(Refused, match="withdrawn"):
        lobby.open_table(north, lobby.TableRequest("acquire", 3))
    assert game.move().version == 1
    assert "game=acquire" not in signed_in(north).get("/").text
    assert "has been withdrawn" in client.get("/games/acquire/").text

    owner.post("/settings/games/acquire/offer/")
    assert lobby.open_table(north, lobby.TableRequest("acquire", 3)).state == "open"


def test_a_moderator_cannot_withdraw_a_game(new_member):
    signed_in(new_member(is_moderator=True)).post("/settings/games/acquire/withdraw/")
    assert "acquire" in queries.offered_games()


def test_the_busiest_hours_come_from_recent_games(new_member):
    players = new_member(), new_member()
    for days_ago, hour, games in ((1, 20, 3), (2, 9, 2), (40, 4, 4)):
        then = (timezone.now() - timedelta(days=days_ago)).replace(hour=hour)
        played = [finished(*players).id for _game in range(games)]
        Table.objects.filter(id__in=played).update(started_at=then, ended_at=then)
    busiest = queries.busiest(queries.games_by_hour("acquire"))
    assert [(hour.starts_at.hour, hour.games) for hour in busiest] == [(20, 3), (9, 2)]
    assert queries.games_by_hour("reversi") == []
