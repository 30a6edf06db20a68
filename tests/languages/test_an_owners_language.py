"""An owner adds a language by putting a file in the data folder."""

import json
from gettext import GNUTranslations
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import translation

from accounts import letters
from fairtable.foundation import catalogues, translations
from fairtable.hosting.backup import making, restoring
from fairtable.hosting.checks import examining
from tests.languages.test_reading_in_french import speaking, speaks

CARDS = ["%(count)s karta", "%(count)s karty", "%(count)s kart"]
POLISH = {
    "Help": "Pomoc",
    "Games |context| how many were played": "Partie",
    "%(count)s card": CARDS,
    "Werewolf": "Wilkołak",
}


@pytest.fixture
def file(settings, tmp_path):
    settings.LANGUAGES_FOLDER = tmp_path / "languages"
    settings.LANGUAGES_FOLDER.mkdir()
    return settings.LANGUAGES_FOLDER / "pl.json"


@pytest.fixture
def _polish(file, settings, tmp_path):
    """As after a start with that file."""
    file.write_text(catalogues.as_json(POLISH), encoding="utf-8")
    settings.ADDED, settings.COMPILED = catalogues.added_in(file.parent), tmp_path
    settings.LANGUAGES = [("en", "English"), ("pl", "Polski")]
    translations.compile_all()
    settings.LOCALE_PATHS = [tmp_path / "site", tmp_path / "games"]


def run_command(code="pl"):
    call_command("language", code, stdout=(printed := StringIO()))
    return printed.getvalue()


@pytest.mark.usefixtures("_polish")
def test_one_file_serves_the_server_the_browser_and_the_games(db, tmp_path):
    page = Client(headers={"Accept-Language": "pl"}).get("/games/werewolf/")
    assert all(part in page.text for part in ("Pomoc", "<h1>Wilkołak</h1>", "Rules", "/pl.js"))
    with translation.override("pl"):
        assert translation.pgettext("how many were played", "Games") == "Partie"
        assert [translation.ngettext("%(count)s card", "", n) for n in (1, 22, 5)] == CARDS
    script = (tmp_path / "browser/pl.js").read_text(encoding="utf-8")
    assert ("karty" in script, "Pomoc" in script) == (True, False)
    assert translations.of_game("werewolf", "pl") == {"Werewolf": "Wilkołak"}


@pytest.mark.usefixtures("_polish")
def test_a_start_compiles_a_language_again_only_if_it_has_changed(settings, tmp_path):
    compiled = tmp_path / "site/pl/LC_MESSAGES/django.mo"
    first = compiled.stat().st_ino
    translations.compile_all()
    assert compiled.stat().st_ino == first
    settings.ADDED.languages["pl"]["Help"] = "Wsparcie \ud800"  # half of a character
    translations.compile_all()
    assert GNUTranslations(BytesIO(compiled.read_bytes())).gettext("Help") == "Wsparcie ?"


def test_the_command_writes_every_message_and_never_loses_a_translation(file):
    assert "translates 0 of" in run_command("PL")
    template = json.loads(file.read_bytes())
    assert (template["Help"], template["Wolf"], template["%(count)s card"]) == ("", "", [""] * 3)
    assert catalogues.added_in(file.parent) == catalogues.Added()  # nothing to offer yet

    written = POLISH | {"Gone since": "Usunięte", "Lobby": "<b>"}
    file.write_text(json.dumps(written), encoding="utf-16")
    with pytest.raises(CommandError, match=r"pl\.json, line \d+: the translation of 'Lobby'"):
        run_command()
    assert json.loads(file.read_bytes()) == template | written


@pytest.mark.parametrize("code", ["en", "klingon", "../fr", ""])
def test_the_command_refuses_what_is_no_language(file, code):
    with pytest.raises(CommandError, match="such as es"):
        run_command(code)
    assert not [*file.parent.parent.rglob("*.json")]


@pytest.mark.parametrize(
    ("english", "polish", "fault"),
    [
        ("Invite %(name)s", "Zaproś %(imie)s", "has %(imie)s"),
        ("Invite %(name)s", "Zaproś %(name)d", "has %(name)d"),
        ("Invite %(name)s", "Zaproś", "lacks %(name)s"),
        ("Invite %(name)s", "%(name)s na 100%", "stray %"),
        ("Lobby", "Hol %s", "has %s"),
        ("Lobby", "Hol {0.x}", "stray {"),
        ("Lobby", "<script>alert(1)</script>", "has <script>"),
        ("Lobby", "<img src=x onerror=alert(1) ", "stray <"),
        ("Lobby", 'Hol" autofocus onfocus="alert(1)', 'stray "'),
        ("<b>Won</b>", '<b onclick="alert(1)">Wygrana</b>', "which the English lacks"),
        ("Lobby", "Hol\nBcc: eve@example.org", "line break"),
        ("Lobby", "\ud800", "control character"),
        ("Lobby", "x" * 3001, "3000 characters"),
        ("Lobby", ["a", "b", "c"], "one text"),
        ("Lobby", None, "one text"),
        ("%(count)s tile in the bag", CARDS[:2], "a list of 3 forms"),
        ("", "Content-Type: text/plain; charset=ascii", "no message"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_translation_that_could_do_harm_is_left_out_alone(file, english, polish, fault):
    file.write_text(json.dumps({"Help": "Pomoc", english: polish}, indent=0))
    added = catalogues.added_in(file.parent)
    assert added.languages == {"pl": {"Help": "Pomoc"}}
    [found] = added.faults
    assert found.startswith("pl.json, line 3: ")
    assert fault in found


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b'{\n"Help": "Pomoc"\n"Lobby": "Hol"\n}', "pl.json, line 3, column 1"),
        ('{\n"Table": "Stół"}'.encode("cp1250"), "pl.json, line 2: save the file as UTF-8"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "cannot be read"),
        (b" " * (catalogues.LARGEST_FILE_BYTES + 1), "over 5 MB"),
    ],
    ids=["comma", "encoding", "list", "deep", "large"],
)
def test_a_bad_file_is_named_on_the_health_page_and_left_as_it_is(file, settings, content, fault):
    file.write_bytes(content)
    settings.ADDED = catalogues.added_in(file.parent)
    assert not settings.ADDED.languages
    assert fault in examining.languages()[0].words
    with pytest.raises(CommandError, match=fault):
        run_command()
    assert file.read_bytes() == content


def test_a_member_whose_language_has_gone_reads_english(new_member):
    north = new_member()
    browser = speaking(north, "en")
    north.language = "pl"
    north.save()
    assert speaks(browser.get("/")) == "en"
    with letters.in_language_of(north):
        assert translation.get_language() == "en"


@pytest.mark.slow
def test_a_backup_brings_the_file_back(transactional_db, file, tmp_path):
    file.write_text("{}")
    making.make(tmp_path / "club.zip")
    file.unlink()
    restoring.restore(tmp_path / "club.zip")
    assert file.read_text() == "{}"
