import re
from html import unescape

import pytest

from games.tools.registry import GAMES

pytestmark = pytest.mark.django_db


def listed(client, query):
    page = client.get(f"/games/?{query}").text
    return re.findall(r'id="game-([\w-]+)"', page), page


def test_nine_with_twenty_minutes_are_offered_only_what_seats_nine(client, new_member):
    keys, page = listed(client, "players=9&minutes=20")
    assert "liars-dice" in keys
    assert all(9 in GAMES[key].about.players for key in keys)
    client.force_login(new_member())
    games_page = client.get(re.search(r'href="(/games/liars-dice/[^"]*)"', page)[1]).text
    form = client.get(unescape(re.search(r'href="(/open-a-table/[^"]+)"', games_page)[1])).text
    assert re.search(r'name="seats" value="9"[^>]* checked', form)


def test_a_game_that_takes_too_long_for_so_many_comes_last_and_says_so(client):
    keys, page = listed(client, "players=6&minutes=15")
    assert keys.index("liars-dice") < keys.index("yatzy") < keys.index("acquire")
    cards = dict(zip(keys, page.split('id="game-')[1:], strict=True))
    assert "About 30 min" in cards["yatzy"]
    assert ["Longer than" in cards[key] for key in ("liars-dice", "yatzy")] == [False, True]


def test_a_group_that_no_table_seats_is_told_so(client):
    keys, page = listed(client, "players=21")
    assert (keys, "No game seats 21" in page) == ([], True)


def test_a_wrong_number_is_explained_and_hides_no_game(client):
    keys, page = listed(client, "players=nine")
    assert (keys, "Enter a whole number" in page) == (list(GAMES), True)


def test_fourteen_in_the_lobby_see_only_the_games_that_seat_them(client, new_member):
    client.force_login(new_member())
    assert re.findall(r"\?game=([\w-]+)", client.get("/").text) == list(GAMES)
    offered = re.findall(r"\?game=([\w-]+)&amp;seats=14", client.get("/?players=14").text)
    assert offered == ["werewolf", "categories"]
