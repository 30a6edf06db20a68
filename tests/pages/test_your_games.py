from xml.etree import ElementTree

import pytest

from fairtable.play import game_files
from fairtable.play.moving import loading
from fairtable.play.turn_based import holidays
from games.tools.registry import GAMES


def own_part(client):
    return client.get("/lobby/tables/?part=own").text


def waiting_for(game, member):
    while game.mover != member:
        game.move()
    return game


def test_games_that_wait_for_the_member_come_first_with_their_time_left(
    signed_in, new_member, new_game, clock
):
    north, east = new_member(), new_member()
    theirs = waiting_for(new_game([north, east], game="reversi", speed="day"), east)
    slow = waiting_for(new_game([north, east], game="reversi", speed="week"), north)
    quick = waiting_for(new_game([north, east], game="reversi", speed="day"), north)
    clock.advance(days=3, hours=19, sweep=False)
    client = signed_in(north)
    page = own_part(client)
    told = [quick.id, "5 hr left", slow.id, "10 days left", theirs.id, "Waiting for east"]
    assert sorted(told, key=page.index) == told
    assert "2 are waiting for you" in page
    assert 'data-waiting="2"' in client.get("/lobby/calls/").text
    clock.advance(hours=6, sweep=False)
    assert "You can be expelled" in own_part(client)


def test_a_member_on_holiday_sees_so_and_no_deadline(signed_in, new_member, new_game, clock):
    north = new_member()
    waiting_for(new_game([north, new_member()], game="reversi", speed="day"), north)
    holidays.start_holiday(north, 5)
    page = own_part(signed_in(north))
    assert "You are on holiday until" in page
    assert "Your clock is stopped" in page
    assert " left<" not in page


def test_an_opponents_holiday_shows_wherever_their_game_is_listed(
    client, signed_in, new_member, new_game, clock
):
    north, east = new_member(), new_member()
    waiting_for(new_game([north, east], game="reversi", speed="day"), east)
    browser = signed_in(north)

    def told():
        pages = own_part(browser), client.get("/lobby/tables/").text
        return ["east is on holiday until" in page for page in pages]

    assert told() == [False, False]
    holidays.start_holiday(east, 5)
    assert told() == [True, True]
    assert "You are on holiday" not in own_part(browser)
    holidays.end_holiday(east)
    assert told() == [False, False]


@pytest.mark.parametrize("key", GAMES)
def test_a_picture_follows_the_board_and_is_the_same_for_everyone(client, signed_in, new_game, key):
    game = new_game(GAMES[key].about.usual_players, game=key)
    address = f"/tables/{game.id}/picture.svg"
    opening = client.get(address).text
    for _ in range(9):
        game.move()
    later = signed_in(game.mover).get(address, headers={"Accept-Language": "fr"})
    assert later["Content-Type"] == "image/svg+xml"
    assert ElementTree.fromstring(later.text).tag.endswith("svg")
    assert later.text != opening
    as_a_spectator_sees_it = game_files.rendered(key, "picture.svg", {"view": game.view()["game"]})
    assert later.text == as_a_spectator_sees_it.strip()


def test_neither_the_lobby_nor_a_second_look_at_a_picture_reads_a_position(
    signed_in, new_game, monkeypatch
):
    game = new_game(2, speed="day")
    client = signed_in(game.mover)
    address = f"/tables/{game.id}/picture.svg?v=0"
    first = client.get(address)
    monkeypatch.delattr(loading, "load_many")
    monkeypatch.delattr(loading, "from_row")
    assert address in client.get("/").text
    assert client.get(address).text == first.text
    assert "private" in first["Cache-Control"]


def test_a_game_with_no_picture_shows_its_cover(client, new_game, monkeypatch):
    game = new_game(2)
    monkeypatch.setattr(game_files, "rendered", lambda *template: None)
    assert client.get(f"/tables/{game.id}/picture.svg").url.endswith("acquire/cover.svg")


def test_a_visitor_gets_no_picture_of_a_private_game(client, new_game):
    answer = client.get(f"/tables/{new_game(2, private=True).id}/picture.svg")
    assert answer.status_code != 200
    assert "<rect" not in answer.text
