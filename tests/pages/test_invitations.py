import pytest

from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.lobby import queries
from fairtable.lobby.actions.blocking import block
from fairtable.lobby.queries import FEWEST_GAMES
from fairtable.presence.actions import record
from fairtable.tables.models import Table
from fairtable.talk.friends.actions import befriend
from tests.support.results import finished, signed_in


@pytest.fixture
def north(new_member):
    return new_member()


@pytest.fixture
def table(north):
    return lobby.open_table(north, lobby.TableRequest("acquire", 3))


def told(member):
    return [notification.text for notification in member.notifications.order_by("id")]


def test_a_guest_is_told_once_and_accepts_in_one_click(north, table, new_member):
    east = new_member()
    for _click in range(2):
        lobby.invite(north, table.id, east)
    assert told(east) == ["north invites you to play Acquire."]
    signed_in(east).post(f"/tables/{table.id}/accept/")
    assert table.seats.filter(member=east).exists()
    assert not queries.invitations_for(east)


def test_a_guest_who_declined_is_not_asked_again(north, table, new_member):
    east = new_member()
    lobby.invite(north, table.id, east)
    lobby.decline_invitation(east, table.id)
    with pytest.raises(Refused, match="east has declined this table"):
        lobby.invite(north, table.id, east)
    assert len(told(east)) == 1
    assert not queries.invitations_for(east)


def test_only_someone_seated_invites(table, new_member):
    with pytest.raises(Refused, match="no seat"):
        lobby.invite(new_member(), table.id, new_member())


def test_an_invitation_from_someone_you_blocked_never_reaches_you(north, table, new_member):
    east = new_member()
    block(east, north)
    lobby.invite(north, table.id, east)
    assert told(east) == []
    assert not queries.invitations_for(east)


def test_nobody_is_invited_to_a_table_that_would_refuse_them(north, new_member):
    table = lobby.open_table(north, lobby.TableRequest("acquire", 3))
    east = new_member()
    lobby.join(east, table.id)
    lobby.remove_seat(north, table.id, table.seats.get(member=east).pk)
    with pytest.raises(Refused, match="east cannot join"):
        lobby.invite(north, table.id, east)


def test_a_table_suggests_free_members_and_friends_first(north, table, new_member, new_game):
    stranger, friend, _offline = new_member(), new_member(), new_member()
    befriend(north, friend)
    befriend(friend, north)
    record(seen=[member.pk for member in [north, stranger, friend, *new_game(3).players]])
    assert queries.members_to_invite(north, table) == [friend, stranger]


def test_a_table_that_nobody_joins_suggests_the_busiest_hours(north, table, new_member, clock):
    east = new_member()
    for _game in range(FEWEST_GAMES):
        finished(north, east)
    assert "busiest hours" not in signed_in(north).get(table.get_absolute_url()).text
    clock.jump(seconds=queries.OFFER_COMPUTERS_AFTER.seconds + 1)
    assert "busiest hours" in signed_in(north).get(table.get_absolute_url()).text


def test_the_others_are_told_that_their_game_has_started(new_member, new_game):
    host, *guests = members = [new_member() for _ in range(3)]
    new_game(members)
    assert [told(guest) for guest in guests] == [["Your game of Acquire has started."]] * 2
    assert told(host) == []


def test_a_rematch_gathers_the_same_players_and_starts_with_the_last(new_member):
    first, second, third = players = [new_member() for _ in range(3)]
    previous = finished(*players)
    again = lobby.rematch(second, previous.id)
    assert (again.private, again.rated, again.speed) == (True, True, "normal")
    assert told(first) == ["east asks for a rematch of Acquire."]
    assert lobby.rematch(second, previous.id) == lobby.rematch(first, previous.id) == again
    assert lobby.rematch(third, previous.id).state == "playing"
    assert lobby.rematch(first, previous.id) == again
    assert {seat.member for seat in again.seats.all()} == set(players)


def test_a_rematch_against_computers_starts_at_once(north, new_game):
    game = new_game([north], computer_players=2, speed="fast")
    lobby.leave(north, game.id)
    again = lobby.rematch(north, game.id)
    assert (again.state, again.speed, again.seats.count()) == ("playing", "fast", 3)


def test_a_rematch_that_closed_can_be_asked_for_again(new_member):
    players = [new_member() for _ in range(3)]
    previous = finished(*players)
    closed = lobby.rematch(players[0], previous.id)
    lobby.leave(players[0], closed.id)
    assert lobby.rematch(players[1], previous.id) != closed


def test_only_the_players_of_an_ended_game_get_a_rematch(new_game, new_member):
    game = new_game(3)
    with pytest.raises(Refused, match="not over"):
        lobby.rematch(game.players[0], game.id)
    with pytest.raises(Refused, match="Only this game's players"):
        lobby.rematch(new_member(), finished(*game.players).id)
    assert not Table.objects.filter(state="open")
