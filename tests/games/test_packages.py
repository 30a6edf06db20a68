"""Games that come as packages: finding them, checking them, and surviving their faults."""

import os
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import EntryPoint
from random import Random
from typing import NamedTuple

import pytest

from bench.services import FAIRTABLE
from games import conformance
from games.base import BaseGame
from games.conformance.trial import Trial, at_random, computer
from games.contract import IllegalMove
from games.messages import Player, say
from games.shelf.reversi import Reversi
from games.shuffle import redealt, shuffled
from games.tools import discovery, scaffold, translations
from games.tools.registry import ALL_VERSIONS, GAMES
from tests.games.installing import install

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Noughts(BaseGame):
    """Only the six methods. The state is a plain tuple of each square's seat."""

    about = replace(Reversi.about, key="noughts", options=())

    def setup(self, players, seed):
        return (None,) * 9

    def to_move(self, state):
        is_over = any(self.scores(state)) or None not in state
        return [] if is_over else [(9 - state.count(None)) % 2]

    def moves(self, state, seat):
        return [{"square": square} for square in range(9) if state[square] is None]

    def play(self, state, seat, move):
        return tuple(seat if at == move["square"] else mark for at, mark in enumerate(state))

    def show(self, state, seat):
        return {"board": [state[:3], state[3:6], state[6:]]}

    def scores(self, state):
        return [int(any(all(state[at] == s for at in line) for line in LINES)) for s in (0, 1)]


class Hands(NamedTuple):
    seed: str
    held: tuple
    laid: tuple = ()


class Highest(BaseGame):
    """Each lays two of three secret cards, face up."""

    about = replace(Noughts.about, key="highest", has_chance=True, has_secrets=True)

    def setup(self, players, seed):
        deck = tuple(shuffled("123456789", seed))
        return Hands(seed, (deck[:3], deck[3:6]))

    def to_move(self, state):
        return [len(state.laid) % 2] if len(state.laid) < 4 else []

    def moves(self, state, seat):
        return [{"card": card} for card in state.held[seat]]

    def play(self, state, seat, move):
        held = tuple(tuple(card for card in hand if card != move["card"]) for hand in state.held)
        return state._replace(held=held, laid=(*state.laid, move["card"]))

    def show(self, state, seat):
        return {"laid": state.laid, "hand": None if seat is None else state.held[seat]}

    def scores(self, state):
        return [sum(map(int, state.laid[seat::2])) for seat in (0, 1)]

    def disguise(self, state, seat, rng):
        unseen = [card for card in "123456789" if card not in state.laid + sum(state.held, ())]
        others = [other for other in (0, 1) if other != seat]
        _, *dealt = redealt([unseen, *(state.held[other] for other in others)], rng)
        held = dict(enumerate(state.held)) | dict(zip(others, dealt, strict=True))
        return state._replace(held=tuple(held.values()))


def spoilt(game, **methods):
    return type("Spoilt", (game,), methods)()


@pytest.mark.parametrize("game", [Noughts(), Highest()])
def test_six_methods_make_a_game_that_conforms(game):
    assert conformance.failures(game) == []


def test_the_default_computer_player_never_loses_at_noughts_and_crosses():
    trial, results = Trial(Noughts(), {}), []
    for seed in range(6):
        end = trial.play(str(seed), [computer, at_random][:: 1 if seed % 2 else -1]).states[-1]
        results.append(Noughts().scores(end)[:: 1 if seed % 2 else -1])
    assert [0, 1] not in results
    assert results.count([1, 0]) >= 4


def test_with_secrets_the_default_player_and_the_default_log_use_none_of_them():
    game = Highest()
    state = game.setup(2, "seed")
    view = game.view(state, 0)
    assert view.keys() == {"laid", "hand", "legal_moves"}
    assert {game.computer_move(view, 0, Random(n))["card"] for n in range(30)} == {*state.held[0]}
    assert str(*game.apply(state, 0, view["legal_moves"][0]).log) == "seat 0 makes a move."


@pytest.mark.parametrize("move", [{"square": True}, {"square": "1"}, {"square": 1, "more": 1}, {}])
def test_a_move_must_be_one_that_is_listed(move):
    with pytest.raises(IllegalMove):
        Noughts().apply((None,) * 9, 0, move)


def careless_apply(self, state, seat, move):
    move["square"] + 1
    return BaseGame.apply(self, state, seat, move)


def telling_narrate(self, before, seat, move, after):
    return [say("%(player)s keeps %(cards)s.", player=Player(seat), cards=after.held[1 - seat])]


@pytest.mark.parametrize(
    ("game", "check", "told"),
    [
        (spoilt(Noughts, play=lambda *_: 1 / 0), "games_can_be_played", "ZeroDivisionError"),
        (spoilt(Noughts, play=lambda self, state, *_: state), "games_can_be", "No end came"),
        (spoilt(Noughts, setup=lambda *_: [None] * 9), "states_cannot_be_changed", "unhashable"),
        (spoilt(Noughts, apply=careless_apply), "junk_is_refused", "The move was {}"),
        (spoilt(Noughts, progress=lambda *_: 100), "progress_never", "100 before the end"),
        (spoilt(Noughts, check_ending=lambda *_: None), "a_record_cannot_claim", "false scores"),
        (spoilt(Noughts, unpack=lambda self, state: [*state]), "the_search_can", "came back as"),
        (spoilt(Highest, narrate=telling_narrate), "the_log_tells_no_more", "keeps"),
        (spoilt(Highest, show=lambda _, state, seat: {"all": state.held}), "a_seat_learns", "all"),
        (spoilt(Highest, show=lambda _, state, seat: {"x": state.seed}), "the_seed", "is shown"),
        (
            spoilt(Highest, setup=lambda self, *_: Highest().setup(2, str(os.urandom(8)))),
            "the_same_seed",
            "two different positions",
        ),
    ],
)
def test_the_suite_finds_a_fault_and_says_where(game, check, told, monkeypatch):
    monkeypatch.setattr("games.search.tree_search.MOST_MOVES_TRIED", 5)
    monkeypatch.setattr("games.search.tree_search.LONGEST_PLAYOUT", 5)
    monkeypatch.setattr("games.conformance.trial.LONGEST_GAME", 20)
    [failure] = [each for each in conformance.failures(game) if check in each.check.__name__]
    assert told in failure.failure
    assert failure.explanation


def discover(monkeypatch, *made):
    """Each is a package's name and what its entry point names."""
    for number, (_, factory) in enumerate(made):
        monkeypatch.setattr(discovery, f"game_{number}", factory, raising=False)
    return discovery.discover(
        (package, EntryPoint(f"e{number}", f"games.tools.discovery:game_{number}", discovery.GROUP))
        for number, (package, _) in enumerate(made)
    )


def with_about(**changes):
    return lambda: spoilt(Noughts, about=replace(Noughts.about, **changes))


@pytest.mark.parametrize(
    ("factory", "reason"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: sys.exit("No."), "SystemExit: No."),
        (object, "`about` is not"),
        (lambda: spoilt(Noughts, tidy=None), "lacks these methods of the contract: tidy"),
        (with_about(key="../up"), "Its key must be"),
        (with_about(players=range(3)), "from 1 to 20"),
        (with_about(summary=None), "made with say()"),
        (with_about(summary=say("100% fun")), "TypeError"),
        (with_about(options=Reversi.about.options), "third argument"),
        (with_about(key="reversi", rules_version=2), "belongs to a game of the package fairtable"),
    ],
)
def test_a_package_that_cannot_be_loaded_is_noted_and_stops_no_other(monkeypatch, factory, reason):
    made = [("fairtable", Reversi), ("faulty", factory), ("sound", Highest)]
    installed, [fault] = discover(monkeypatch, *made)
    assert [each.game.about.key for each in installed] == ["highest", "reversi"]
    assert fault.package == "faulty"
    assert reason in fault.reason


def test_a_package_may_keep_its_old_rules_beside_the_new(monkeypatch):
    installed, faults = discover(monkeypatch, ("a", with_about(rules_version=2)), ("a", Noughts))
    assert ([each.game.about.rules_version for each in installed], faults) == ([1, 2], [])


def test_the_built_in_games_come_from_entry_points_in_their_released_order():
    own = {entry.name for package, entry in discovery.entry_points() if package == "fairtable"}
    assert own == set(GAMES)
    assert [game.about.key for game in ALL_VERSIONS[:3]] == ["acquire", "reversi", "hearts"]


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ('{"Hi %(name)s": "Salut %(nom)s"}', "a parameter that the English lacks: %(nom)s"),
        ('{"Half": "50 %"}', "a stray %"),
        ('{"%(count)s card": ["%(count)s carte"]}', "singular and its plural"),
        ('{"Half": ', "cannot be read"),
        ("[]", "one JSON object"),
    ],
)
def test_a_translation_that_would_break_a_page_is_left_out(tmp_path, written, fault):
    (tmp_path / "translations").mkdir()
    (tmp_path / "translations/fr.json").write_text(written, encoding="utf-8-sig")
    usable, [found] = translations.read(tmp_path, "fr")
    assert not usable
    assert fault in found


@pytest.mark.parametrize(
    ("key", "reason"),
    [("My Game", "A key is up to 30"), ("hearts", "is taken"), ("fine", "Nothing was written")],
)
def test_newgame_refuses_a_bad_key_and_overwrites_nothing(tmp_path, capsys, key, reason):
    (tmp_path / "README.md").write_text("Mine")
    assert scaffold.main([key, str(tmp_path)]) == 2
    assert reason in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]


def test_checkgame_passes_what_newgame_writes_and_explains_a_fault(tmp_path):
    assert scaffold.main(["last-match", str(tmp_path)]) == 0
    install(tmp_path, "last-match", "fairtable_last_match.rules:Rules")
    rules = tmp_path / "fairtable_last_match/rules.py"

    def check(key="last-match"):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [*FAIRTABLE, "checkgame", key]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    assert check()[0] == 0
    assert check("missing")[0] == 2
    # The length changes too, or the compiled file of the same second would pass for current.
    rules.write_text(rules.read_text().replace('move["take"]\n', 'move["taken"]\n'))
    status, printed = check()
    assert status == 1
    assert f"KeyError: 'taken'\n        In play, at {rules}:" in printed
    rules.write_text("import something_missing")
    status, printed = check()
    assert (status, "No module named 'something_missing'" in printed) == (1, True)
