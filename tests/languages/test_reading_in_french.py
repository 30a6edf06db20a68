import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts import actions
from fairtable.pages.help_pages import TOPICS
from games.tools.registry import GAMES

FRENCH_BROWSER = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.8"}
ENGLISH_WORD = re.compile(r"\b(?:the|and|you|your|with|of|is)\b", re.IGNORECASE)
NUMBER_FOR_A_PROGRAM = re.compile(r'\b(?:style|value|href|points|max)="([^"]*)"')


def speaks(response):
    return re.search(r'<html lang="(\w+)"', response.text)[1]


def words_of(response):
    return re.sub(r"<script.*?</script>|<[^>]*>", " ", response.text, flags=re.DOTALL)


def choose(browser, language, back="/help/"):
    form = {"language": language}
    return browser.post(reverse("choose_language"), form, headers={"Referer": back})


def speaking(member, language):
    actions.set_preferences(member, language=language, time_zone="Europe/Paris", theme="dark")
    browser = Client()
    browser.force_login(member)
    return browser


def test_a_visitor_gets_their_browsers_language_until_they_choose_another(db):
    browser = Client(headers=FRENCH_BROWSER)
    home = browser.get("/").text
    assert "Une chaise vous attend" in home
    assert 'lang="en">English</button>' in home  # for someone who reads no French
    assert choose(browser, "en").url == "/help/"
    assert speaks(browser.get("/")) == "en"


def test_a_members_choice_follows_them_to_another_browser(new_member):
    north = new_member()
    choose(speaking(north, "en"), "fr")
    north.refresh_from_db()
    assert (north.language, north.time_zone, north.theme) == ("fr", "Europe/Paris", "dark")
    elsewhere = Client(headers={"Accept-Language": "en"})
    elsewhere.force_login(north)
    assert speaks(elsewhere.get("/")) == "fr"


@pytest.mark.parametrize("language", ["", "es", "fr\0", "../fr"])
def test_a_language_that_the_site_lacks_is_refused(new_member, language):
    north = new_member()
    browser = speaking(north, "en")
    assert "does not speak that language" in browser.get(choose(browser, language).url).text
    north.refresh_from_db()
    assert north.language == "en"


def test_choosing_a_language_never_leads_to_another_site(db):
    assert choose(Client(), "fr", back="https://elsewhere.example/").url == "/"


@pytest.mark.slow
@pytest.mark.parametrize("language", ["fr", "de"])
def test_the_help_and_the_rules_hold_no_english(db, language):
    browser = Client(headers={"Accept-Language": language})
    pages = [reverse("help_topic", args=[topic]) for topic in TOPICS]
    pages += [reverse("game", args=[key]) for key in GAMES]
    for page in pages:
        response = browser.get(page)
        assert (page, response.status_code) == (page, 200)
        assert (page, ENGLISH_WORD.findall(words_of(response))) == (page, [])


@pytest.mark.parametrize(("key", "computers"), [("acquire", 0), ("reversi", 0), ("hearts", 2)])
def test_a_whole_game_is_told_in_french_and_its_chart_is_drawn_alike(new_game, key, computers):
    game = new_game(2, game=key, computer_players=computers)
    game.play_to_the_end()
    with translation.override("fr"):
        assert ENGLISH_WORD.findall(" ".join(game.log())) == []
    result = reverse("table_result", args=[game.id])
    french, english = Client(headers=FRENCH_BROWSER).get(result), Client().get(result)
    assert ENGLISH_WORD.findall(words_of(french)) == []

    def figures(page):
        main = page.text[page.text.index("<main") : page.text.index("</main>")]
        return [each for each in NUMBER_FOR_A_PROGRAM.findall(main) if "label-length" not in each]

    assert figures(french) == figures(english) != []


@pytest.mark.parametrize(("chosen", "browser"), [("fr", {}), ("", FRENCH_BROWSER)])
def test_mail_is_in_the_members_language(new_member, settings, mailoutbox, chosen, browser):
    settings.MAIL_URL, settings.FAIRTABLE_URL = "smtp://mail.club.example", "https://club.example"
    north = new_member()
    speaking(north, chosen)
    actions.set_email(north, "north@club.example")
    Client(headers=browser).post(reverse("account_reset_password"), {"email": north.email})
    [mail] = mailoutbox
    assert mail.subject == "Un nouveau mot de passe pour Fairtable"
    assert "le mot de passe de north" in mail.body
    assert ENGLISH_WORD.findall(mail.body) == []
