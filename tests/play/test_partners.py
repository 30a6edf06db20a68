import pytest

from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.blocking import block
from fairtable.play import actions as play
from fairtable.play.departure_costs import cost_of_leaving
from fairtable.play.queries import view_for
from fairtable.talk.conversations.actions import send
from tests.support.refusals import refused
from tests.support.results import record, set_rating, signed_in, thumb

pytestmark = pytest.mark.usefixtures("_small_games")


@pytest.fixture
def game(new_game):
    return new_game(4, game="pairs", stand_in=False)


@pytest.fixture
def waiting(new_member):
    """A full table that has not started, and its four members."""
    members = [new_member() for _ in range(4)]
    table = lobby.open_table(members[0], lobby.TableRequest("pairs", 4), by_program=True)
    for member in members[1:]:
        lobby.join(member, table.id, by_program=True)
    return table.id, members


def take(game, *points):
    for each in points:
        play.move(game.mover, game.id, game.snapshot.version, {"points": each})


def elos(game):
    return [record(player, "pairs")["elo"] for player in game.players]


def sides(table_id, members):
    by_name = {seat["name"]: seat["side"] for seat in view_for(members[0], table_id)["seats"]}
    return [by_name[member.name] for member in members]


def join(member, table_id, side):
    path = f"/api/tables/{table_id}/join"
    return signed_in(member).post(path, {"side": side}, "application/json")


def test_those_who_choose_a_side_get_it_and_the_rest_are_placed(waiting):
    table_id, members = waiting
    ann, ben, cat, _dan = members
    assert [join(ann, table_id, side).status_code for side in (0, 1)] == [200, 200]
    signed_in(ben).post(f"/tables/{table_id}/side/", {"side": "1"})
    assert join(cat, table_id, 1).json()["code"] == "side_full"
    assert join(cat, table_id, 2).json()["code"] == "bad_side"
    assert sides(table_id, members) == [1, 1, None, None]
    lobby.start(ann, table_id)
    assert sides(table_id, members) == [1, 1, 0, 0]
    assert [seat["side"] for seat in view_for(None, table_id)["seats"]] == [0, 1, 0, 1]
    assert join(ann, table_id, 0).json()["code"] == "not_open"


def test_a_game_without_partners_has_no_sides(new_member):
    host, guest = new_member(), new_member()
    table = lobby.open_table(host, lobby.TableRequest("reversi", 2))
    assert join(guest, table.id, 0).json()["code"] == "bad_side"
    assert [seat["side"] for seat in view_for(None, table.id)["seats"]] == [None]


def test_a_game_starts_only_with_sides_of_one_size(new_member):
    host, *guests = members = [new_member() for _ in range(5)]
    with refused("bad_seats"):
        lobby.open_table(host, lobby.TableRequest("pairs", 5))
    table = lobby.open_table(host, lobby.TableRequest("pairs", 6), by_program=True)
    for guest in guests[:3]:
        lobby.join(guest, table.id, by_program=True, side=0)
    with refused("too_few_players"):
        lobby.start(host, table.id)
    lobby.join(guests[3], table.id, by_program=True)
    with refused("too_few_players"):
        lobby.start(host, table.id)
    lobby.start_with_computers(host, table.id)
    assert sides(table.id, members) == [1, 0, 0, 0, 1]


def test_the_draw_keeps_apart_a_member_and_one_whom_they_blocked(new_member):
    host, ann, ben = (new_member() for _ in range(3))
    block(ann, ben)
    for _draw in range(8):
        table = lobby.open_table(host, lobby.TableRequest("pairs", 4), by_program=True)
        for member in (ann, ben):
            lobby.join(member, table.id, by_program=True)
        lobby.agree_to_play(ann, table.id)
        lobby.start_with_computers(host, table.id)
        assert sorted(sides(table.id, [ann, ben])) == [0, 1]


def test_a_blocker_is_asked_again_when_the_blocked_member_changes_side(waiting):
    table_id, (host, ann, ben, _cat) = waiting
    block(ann, ben)
    lobby.choose_side(ann, table_id, 0)
    lobby.agree_to_play(ann, table_id)
    lobby.choose_side(ben, table_id, 0)
    assert lobby.start(host, table_id).state == "open"
    assert lobby.agree_to_play(ann, table_id).state == "playing"


def test_partners_win_together_and_are_rated_on_their_sides_strength(game):
    for player, elo in zip(game.players, (1900, 1500, 1100, 1500), strict=True):
        set_rating(player, "pairs", elo=elo)
    take(game, 2, 1, 1, 1)
    assert game.view()["result"] == {"ranks": [1, 3, 1, 3], "scores": [3, 2, 3, 2]}
    assert elos(game) == [1930, 1470, 1130, 1470]
    first, second, third, _fourth = game.players
    assert game.log()[-1] == f"{first.name} and {third.name} win together."
    assert "Your side won." in signed_in(third).get(f"/tables/{game.id}/result/").text
    assert f"{third.name} won." in signed_in(second).get(f"/tables/{game.id}/result/").text
    assert thumb(first, game, third, "up").status_code == 200


@pytest.mark.parametrize(
    ("points", "after"),
    [((2, 0, 2), [1460, 1530, 1500, 1530]), ((0, 2, 0), [1460, 1470, 1530, 1470])],
)
def test_whoever_is_deserted_can_win_elo_and_loses_none(game, points, after):
    leaver = game.players[0]
    assert cost_of_leaving(leaver, game.id).elo == 40
    play.leave(leaver, game.id)
    take(game, *points)
    assert elos(game) == after


def test_the_game_ends_when_a_whole_side_has_gone(game):
    leaver, _, deserted, _ = game.players
    play.leave(leaver, game.id)
    assert "you lose no Elo" in cost_of_leaving(deserted, game.id).text
    play.leave(deserted, game.id)
    assert game.table.ending_in_words == "Only one side was left."
    assert elos(game) == [1460, 1530, 1500, 1530]


def test_a_side_concedes_only_when_both_agree(game):
    first, opponent, partner, _ = game.players
    play.concede(first, game.id)
    assert game.view()["proposal"] == {"kind": "concede", "seats": [0]}
    with refused("other_proposal"):
        play.concede(opponent, game.id)
    with refused("other_side"):
        play.agree(opponent, game.id, "concede")
    with refused("other_side"):
        play.decline(opponent, game.id)
    play.decline(partner, game.id)
    assert (game.view()["state"], game.view()["proposal"]) == ("playing", None)
    play.concede(partner, game.id)
    play.concede(first, game.id)
    assert (game.view()["ending"], game.view()["result"]["ranks"]) == ("conceded", [3, 1, 3, 1])
    assert elos(game) == [1470, 1530, 1470, 1530]


def test_a_computer_partner_agrees_to_concede(new_game):
    game = new_game(1, computer_players=3, game="pairs")
    person = next(filter(None, game.players))
    play.concede(person, game.id)
    assert game.view()["result"]["ranks"][game.players.index(person) - 2] == 3


def test_partners_have_no_private_talk_until_the_game_is_over(game):
    first, opponent, partner, _ = game.players
    with refused("same_game"):
        send(first, partner, "Lead hearts")
    send(first, opponent, "Good luck")
    take(game, 0, 0, 0, 0)
    assert send(first, partner, "Well played").text == "Well played"


def test_a_rematch_keeps_the_partners_and_the_other_side_begins(game):
    take(game, 0, 0, 0, 0)
    for player in game.players:
        table = lobby.rematch(player, game.id)
    assert sides(table.id, game.players) == [1, 0, 1, 0]
