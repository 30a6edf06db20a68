import re

import pytest

from accounts.actions import change_site
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import TableRequest
from fairtable.presence import actions as presence
from fairtable.tables.models import TableState
from tests.support.guests import arrive


@pytest.fixture
def host(new_member):
    return new_member()


@pytest.fixture
def table(host, clock):
    return lobby.open_table(host, TableRequest("acquire", 4))


@pytest.fixture
def address(table):
    return table.get_absolute_url()


def press(client, address, button):
    return client.post(f"{address}{button}/", headers={"Referer": address}, follow=True)


def test_the_start_button_says_what_is_missing_until_someone_joins(signed_in, host, address):
    north = signed_in(host)
    assert "disabled>The game needs 1 more player." in north.get(address).text
    page = press(north, address, "computer").text
    assert "Start the game" in page
    assert "A game with a computer player is not rated." in page


def test_computer_players_are_offered_when_nobody_comes(signed_in, host, table, address, clock):
    north = signed_in(host)
    assert 'data-live-after="15"' in north.get(address).text
    assert "Nobody has come yet." not in north.get(address).text
    clock.advance(seconds=15)
    assert "Nobody has come yet." in north.get(address).text
    north.post(f"{address}computer/", {"count": 3})
    north.post(f"{address}start/")
    table.refresh_from_db()
    assert (table.state, table.seats.count()) == (TableState.PLAYING, 4)


def test_computers_take_only_the_seats_that_are_still_free(
    signed_in, new_member, host, table, address
):
    north = signed_in(host)
    assert north.get(address).text.count('name="level"') == 1
    lobby.join(new_member(), table.id)
    north.post(f"{address}computer/", {"count": 3, "level": "easy"})
    assert [seat.computer_level for seat in table.seats.filter(member=None)] == ["easy"] * 2
    assert "Every seat at this table is taken." in press(north, address, "computer").text


def test_there_is_one_link_and_it_seats_guests_only_once_that_is_asked_for(
    signed_in, new_member, host, address
):
    north = signed_in(host)

    def link(page):
        [only] = re.findall(r'readonly value="https?://[^/]+([^"]+)"', page.text)
        return only

    assert link(north.get(address)) == address
    for_all = link(press(north, address, "guest-link"))
    assert signed_in(new_member()).get(for_all).url == address
    assert arrive(for_all).seats.exists()
    assert link(signed_in(new_member()).get(address)) == address
    change_site(allows_guests=False)
    assert link(north.get(address)) == address
    change_site(allows_guests=True)
    assert link(press(north, address, "guest-link/withdraw")) == address


def test_a_guest_has_none_of_the_administrators_buttons(signed_in, new_member, address):
    east = signed_in(new_member())
    page = press(east, address, "join").text
    assert "north will start the game." in page
    assert not [button for button in ("start", "computer", "seats") if address + button in page]
    assert "administrator can do that" in press(east, address, "start").text


def test_someone_removed_is_told_why_they_cannot_sit(signed_in, new_member, host, table, address):
    east = new_member()
    seat = lobby.join(east, table.id).seats.get(member=east)
    press(signed_in(host), address, f"seats/{seat.pk}/remove")
    page = signed_in(east).get(address).text
    assert "This table is not open to you." in page
    assert "/join/" not in page


def test_a_member_who_waited_long_is_called_back_from_any_page(
    signed_in, new_member, host, table, address, clock
):
    guest = new_member()
    north, east = signed_in(host), signed_in(guest)
    lobby.join(guest, table.id)
    clock.advance(minutes=3, sweep=False)
    presence.record(seen=[host.pk, guest.pk])
    assert "I am ready" not in east.get("/lobby/calls/").text
    assert "Calling everyone back" in press(north, address, "start").text
    assert "Are you still there?" in east.get(address).text
    assert f"{address}confirm/" in east.get("/lobby/calls/?page=/").text
    east.post(f"{address}confirm/")
    table.refresh_from_db()
    assert table.state == TableState.PLAYING


def test_the_bar_leads_only_the_player_to_move_back_to_the_game(signed_in, client, new_game):
    game = new_game(2)
    mover, address = signed_in(game.mover), game.table.get_absolute_url()
    other = signed_in(next(player for player in game.players if player != game.mover))
    assert f'href="{address}"' in mover.get("/lobby/calls/?page=/").text
    assert "call-bar" not in mover.get(f"/lobby/calls/?page={address}").text
    assert "call-bar" not in other.get("/lobby/calls/?page=/").text
    assert "call-bar" not in client.get("/lobby/calls/?page=/").text


def test_leave_pressed_as_the_game_starts_does_not_make_a_zombie(signed_in, new_game):
    game = new_game(3)
    page = signed_in(game.players[0]).post(f"/tables/{game.id}/leave/").text
    assert "This game has already started." in page
    assert not game.table.seats.exclude(departure="").exists()


def test_a_table_that_everyone_left_says_so(signed_in, client, host, address):
    press(signed_in(host), address, "leave")
    assert "This table has closed" in client.get(address).text
    assert client.get(f"{address}result/").url == address


def test_a_private_link_asks_a_visitor_to_sign_in_and_leads_back(client, signed_in, new_member):
    table = lobby.open_table(new_member(), TableRequest("acquire", 4, private=True))
    for page in ("", "result/", "record/"):
        address = table.get_absolute_url() + page
        assert client.get(address).url == f"/accounts/login/?next={address}"
    assert "Take a seat" in signed_in(new_member()).get(table.get_absolute_url()).text


@pytest.mark.parametrize("address", ["/tables/nosuchtable/", "/tables/%00/", "/nowhere/"])
def test_a_wrong_address_gets_a_page_of_the_site_with_a_way_out(client, db, address):
    response = client.get(address)
    assert response.status_code == 404
    assert "Go to the lobby" in response.text


def test_a_link_cannot_press_a_button(signed_in, host, table, address):
    assert signed_in(host).get(f"{address}leave/").status_code == 405
    assert table.seats.count() == 1


def test_the_waiting_room_takes_eleven_queries_however_full(
    signed_in, new_member, host, table, address, django_assert_num_queries
):
    north = signed_in(host)
    for _ in range(2):
        lobby.join(new_member(), table.id)
        with django_assert_num_queries(11):
            north.get(address)


@pytest.mark.parametrize("referer", ["nowhere", "home", "https://elsewhere.example/", ""])
def test_a_refused_button_shows_its_reason_whatever_the_referer(client, new_member, referer):
    client.force_login(new_member())
    answer = client.post("/tables/aaaa/join/", headers={"Referer": referer})
    assert answer.status_code == 404
    assert "There is no such table." in answer.text
