"""A game declares its options, and the platform does the rest."""

import json

import pytest

from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.tables import history
from fairtable.tables.models import Table
from games.tools.registry import GAMES
from games.tools.replay import replay
from tests.support.results import signed_in

pytestmark = pytest.mark.django_db

HIDDEN = {"cash": "hidden", "shares": "hidden"}
USUAL = {"cash": "open", "shares": "open", "bonuses": "two", "bank_competes": False}
FORM = {"seats": 3, "speed": "normal", "stakes": "rated", "access": "public"}


def post(client, **body):
    body = json.dumps({"game": "acquire", "seats": 2, **body})
    return client.post("/api/tables", body, content_type="application/json")


def test_a_program_chooses_options_and_sees_them_in_the_view(new_member):
    client = signed_in(new_member())
    table_id = post(client, options={"bonuses": "three", "bank_competes": True}).json()["id"]
    shown = client.get(f"/api/tables/{table_id}").json()["options"]
    assert shown == USUAL | {"bonuses": "three", "bank_competes": True}
    hearts = next(game for game in client.get("/api/games").json() if game["key"] == "hearts")
    assert hearts["options"] == [
        {"key": "limit", "values": [100, 50], "default": 100},
        {"key": "jack_of_diamonds", "values": [False, True], "default": False},
    ]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"colour": "red"}, 'no option "colour". This game has: cash, shares'),
        ({"cash": "Hidden"}, 'cash must be one of: "open", "hidden"'),
        ({"bank_competes": 1}, "bank_competes must be one of: false, true"),
        ({"cash": None}, "cash must be one of"),
        ({"cash": ["hidden"]}, "cash must be one of"),
    ],
)
def test_an_unknown_key_or_value_is_refused(new_member, options, reason):
    answer = post(signed_in(new_member()), options=options)
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_options")
    assert reason in answer.json()["message"]
    assert not Table.objects.exists()


def test_the_form_opens_a_table_whose_card_shows_its_house_rules(new_member):
    client, address = signed_in(new_member()), "/open-a-table/?game=acquire"
    chosen = {"acquire-cash": "hidden", "acquire-bank_competes": "true"}
    refused = client.post(address, FORM | chosen | {"min_elo": -1})
    assert refused.context["form"].options.chosen["cash"] == "hidden"
    assert client.post(address, FORM | {"acquire-cash": "secret"}).status_code == 200
    assert not Table.objects.exists()
    client.post(address, FORM | chosen)
    assert Table.objects.get().options == USUAL | {"cash": "hidden", "bank_competes": True}
    card = signed_in(new_member()).get("/").text
    assert "Hidden cash" in card
    assert "Open shares" not in card


def test_the_owner_sets_the_clubs_options_for_new_tables_only(new_member, new_game):
    earlier, member = new_game(2), new_member()
    Table.objects.update(options={})  # as the first release stored it
    address, three = "/settings/games/acquire/options/", {"acquire-bonuses": "three"}
    signed_in(new_member(is_owner=True)).post(address, three)
    client = signed_in(member)
    assert client.get("/api/games").json()[0]["options"][2]["default"] == "three"
    assert "Three bonuses (usual here)" in client.get("/games/acquire/").text
    assert lobby.open_table(member, lobby.TableRequest("acquire", 3)).options["bonuses"] == "three"
    client.post("/open-a-table/?game=acquire", FORM)  # a form with only its released fields
    post(client, options={"bonuses": "two"})
    chosen = Table.objects.filter(administrator=member).order_by("created_at")
    assert [table.options["bonuses"] for table in chosen] == ["three", "three", "two"]

    assert earlier.view()["options"] == USUAL
    play.leave(earlier.players[0], earlier.id)
    assert lobby.rematch(earlier.players[1], earlier.id).options == USUAL


@pytest.mark.parametrize("key", GAMES)
def test_the_record_and_the_rematch_keep_the_options(new_game, new_member, key):
    about, member = GAMES[key].about, new_member()
    options = {option.key: option.values[1] for option in about.options}
    computers = about.players[0] - 1 if about.has_computer_player else 0
    people = [member, *(new_member() for _ in range(about.players[0] - 1 - computers))]
    game = new_game(people, computer_players=computers, game=key, options=options)
    game.play_to_the_end()
    record = json.loads(json.dumps(history.record(game.table)))
    assert record["options"] == options
    assert replay(GAMES[key], record)["scores"] == game.view()["result"]["scores"]
    assert lobby.rematch(member, game.id).options == options


def test_the_log_tells_of_hidden_holdings_for_one_round_and_after_the_game(new_game, client):
    game = new_game(3, options=HIDDEN)

    def purchases():
        log = client.get(f"/api/tables/{game.id}/log").json()
        return [line["text"] for line in log if " buys " in line["text"]]

    while not purchases():
        game.move()
    [first] = purchases()
    assert "for $" in first
    assert first in [line["text"] for line in game.view()["log"]]
    for _ in range(2):
        game.finish_turn()
    assert purchases()[0] == first  # the buyer is to move again
    bought_in = game.snapshot.position.turns - 3
    while game.snapshot.position.turns <= bought_in + 3:
        game.move()
    assert purchases()[0].endswith(" buys shares.")
    assert first not in game.log()  # nor does a moderator see it, who might be a friend
    assert [player["cash"] for player in game.view()["game"]["players"]] == [None] * 3

    for member in game.players[:2]:
        play.leave(member, game.id)
    assert purchases()[0] == first
    assert all(player["worth"] for player in game.view()["game"]["players"])
