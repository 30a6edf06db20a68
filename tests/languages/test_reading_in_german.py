import json

from django.test import Client
from django.urls import reverse
from django.utils import translation

from fairtable.tables.log import voice_in
from games import messages
from games.tools.registry import GAMES

GERMAN_BROWSER = {"Accept-Language": "de-AT,de;q=0.9"}


def test_the_libraries_and_the_site_speak_german_together(db):
    typed = {"username": "north", "password1": "kurz"}
    page = Client(headers=GERMAN_BROWSER).post(reverse("account_signup"), typed).text
    assert "Setz dich dazu" in page
    assert "Dieses Passwort ist zu kurz." in page


def test_a_games_name_is_translated_for_readers_and_not_for_programs(db):
    browser, name = Client(headers=GERMAN_BROWSER), GAMES["werewolf"].about.name
    assert "<h1>Werwolf</h1>" in browser.get(reverse("game", args=["werewolf"])).text
    with translation.override("de"):
        assert json.dumps(name) == '"Werewolf"'
        stored = messages.to_json(messages.say("It is your turn in %(game)s.", game=name))
    told = {each: voice_in(each, []).speak(messages.from_json(stored)) for each in ("de", "en")}
    assert told == {"de": "Du bist bei Werwolf dran.", "en": "It is your turn in Werewolf."}


def test_a_game_is_told_with_german_cards(new_game):
    game = new_game(2, game="hearts", computer_players=2)
    while "plays" not in " ".join(game.log()):
        game.move()
    with translation.override("de"):
        assert "spielt Kreuz-2." in " ".join(game.log())


def test_a_table_opened_in_german_has_german_categories(new_game):
    with translation.override("de"):
        game = new_game(3, game="categories")
    assert game.view()["game"]["language"] == "de"
