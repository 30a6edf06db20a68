"""The command runs on a project of three files."""

import json
from importlib import import_module
from io import StringIO
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
SITES_OWN = "platform/fairtable/translations"
FILE = f"{SITES_OWN}/fr.json"
SOURCES = {
    FILE: "{}",
    "games/dice.py": """
from games.messages import say, say_count
say("%(player)s rolls.", player=0)
say_count("%(count)s die", "%(count)s dice", 2)
""",
    "templates/page.html": """{% load i18n %}{% icon "x" _("Close") %}
{% translate "Games" context "played" %}{# {% translate "Commented out" %} #}
{% blocktranslate trimmed %}Won <b>{{ share }}</b>%
  of them{% endblocktranslate %}""",
    "static/js/cup.js": """
// gettext("Commented out")
html`<p title=${gettext("Cup")}>${a ? html`${b.map((d) => html`${gettext('Don\\'t')}`)}` :
ngettext(
  "%(count)s pip", "%(count)s pips", 3)}</p>`;
""",
}
FRENCH = {
    "%(player)s rolls.": "%(player)s lance !",
    "%(count)s die": ["%(count)s dé", "%(count)s dés"],
    "Close": "Fermer",
    "Games |context| played": "Parties",
    "Won <b>%(share)s</b>%% of them": "<b>%(share)s</b> %% de gagnées",
    "Cup": "Gobelet",
    "Don't": "N'en faites rien",
    "%(count)s pip": ["%(count)s point", "%(count)s points"],
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """run(*arguments, given={...}) gives the exit code, and what was printed."""
    monkeypatch.syspath_prepend(SCRIPTS)
    for name, source in SOURCES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")

    def run(*arguments, given=None):
        monkeypatch.setattr("sys.stdin", StringIO(json.dumps(given)))
        return import_module("translations").main(arguments, tmp_path), capsys.readouterr()

    return run


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_it_lists_exactly_what_is_missing_even_in_nested_template_literals(run):
    code, printed = run()
    assert code == 1
    assert json.loads(printed.out) == {
        name: ["", ""] if isinstance(french, list) else "" for name, french in FRENCH.items()
    }


def test_what_is_added_is_typeset_and_the_browsers_messages_are_listed(run, tmp_path):
    assert run("--add", "fr", given=FRENCH)[0] == 0
    assert run("--check")[0] == 0
    written = json.loads((tmp_path / FILE).read_bytes())
    assert written["%(player)s rolls."] == "%(player)s lance\N{NO-BREAK SPACE}!"
    assert written["Don't"] == "N\N{RIGHT SINGLE QUOTATION MARK}en faites rien"
    assert (tmp_path / SITES_OWN / "browser.txt").read_text() == "%(count)s pip\nCup\nDon't\n"


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("games/dice.py", "rolls.", "throws.", "1 missing"),
        ("games/dice.py", "%(player)s rolls.", "%(count)s die", "with and without one"),
        ("games/dice.py", "%(count)s dice", "%(n)s dice", "the same parameters"),
        (FILE, '"%(count)s dés"', '""', "1 missing"),
        (FILE, "%(player)s lance", "%(joueur)s lance", "%(joueur)s"),
        ("templates/page.html", '_("Close")', "", "fr.json is out of date"),
        ("static/js/cup.js", '"Cup"', '"Close"', "browser.txt is out of date"),
    ],
)
def test_the_check_names_the_fault_and_changes_nothing(run, tmp_path, file, old, new, complaint):
    run("--add", "fr", given=FRENCH)
    edit(tmp_path / file, old, new)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    code, printed = run("--check")
    assert code == 1
    assert complaint in printed.err
    assert {path: path.read_bytes() for path in before} == before


def test_moving_code_to_another_file_does_not_fail_the_check(run, tmp_path):
    run("--add", "fr", given=FRENCH)
    (tmp_path / "games/dice.py").rename(tmp_path / "platform/dice.py")
    assert run("--check")[0] == 0


def test_a_message_that_moves_into_a_game_takes_its_translation_along(run, tmp_path):
    run("--add", "fr", given=FRENCH)
    cups = tmp_path / "games/shelf/cups"
    (cups / "translations").mkdir(parents=True)
    (tmp_path / "static/js/cup.js").rename(cups / "game.js")
    assert run()[0] == 0
    assert json.loads((cups / "translations/fr.json").read_bytes())["Cup"] == "Gobelet"
    assert "Cup" not in json.loads((tmp_path / FILE).read_bytes())


def test_a_faulty_addition_writes_nothing(run, tmp_path):
    code, printed = run("--add", "fr", given=FRENCH | {"Clsoe": "Fermer"})
    assert code == 1
    assert "Clsoe" in printed.err
    assert (tmp_path / FILE).read_text() == "{}"


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("static/js/cup.js", 'gettext("Cup")', "gettext(`Cup ${size}`)"),
        ("static/js/cup.js", 'gettext("Cup")', 'gettext("Cup " + size)'),
        ("games/dice.py", 'say("%(player)s', 'say(f"{player}'),
    ],
)
def test_a_message_put_together_by_the_code_is_an_error(run, tmp_path, file, old, new):
    edit(tmp_path / file, old, new)
    with pytest.raises(import_module("translations").Unreadable, match=f"{file}, line 3"):
        run()
