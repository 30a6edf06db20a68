"""The conformance suite on every built-in game, and the higher standards that they also keep."""

import json
from random import Random

import pytest

from games import conformance, messages
from games.conformance.trial import Trial, at_random, computer
from games.optional import set_up
from games.options import complete, without_defaults
from games.tools.registry import GAMES
from tests.games import playing
from tests.games.playing import sample_games

QUICK = ("backgammon", "reversi", "spades")
WAYS = [
    pytest.param(
        game,
        options,
        id=f"{key}-{changed}",
        marks=[] if key in QUICK and not changed else [pytest.mark.slow],
    )
    for key, game in GAMES.items()
    for options in conformance.ways_to_play(game)
    for changed in [without_defaults(game.about.options, options)]
]


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def samples(game):
    return sample_games(game.about.key)


@pytest.mark.parametrize(("rules", "options"), WAYS)
def test_the_game_conforms_under_each_combination_of_its_options(rules, options):
    outcomes = list(conformance.run(rules, options))
    assert [each for each in outcomes if each.failure or each.skipped] == []
    assert len(outcomes) == len(conformance.CHECKS)


def test_the_default_options_give_the_game_that_has_none(game):
    size = game.about.usual_players
    assert set_up(game, size, "seed", complete(game.about.options)) == game.setup(size, "seed")


def test_views_are_small(game, samples):
    fewest, usual = min(game.about.players), game.about.usual_players
    by_size = {fewest: samples[0]}
    if usual not in by_size:
        by_size[usual] = playing.play(game, 0, [playing.at_random] * usual)
    for size, played in by_size.items():
        limit = 3000 + 200 * (size - fewest)  # a view tells something of each further seat
        for state in played.states[::7]:
            assert len(json.dumps(game.view(state, 0), separators=(",", ":"))) < limit


def test_fields_that_the_rules_ignore_are_accepted_and_not_stored(game, samples):
    for state, seat, move in samples[0].steps:
        padded = {**move, "ignored": "field"}
        assert game.apply(state, seat, padded) == game.apply(state, seat, move)
        assert game.tidy(padded) == game.tidy(move)


def test_log_lines_are_sentences(game, samples):
    voice = messages.Voice(name=lambda seat: "North")
    for played in samples:
        lines = [voice.speak(line) for step in played.steps for line in game.apply(*step).log]
        # Seats that move at once may share a line.
        assert len(lines) > sum(1 / len(game.to_move(state)) for state, *_ in played.steps) / 2
        assert [line for line in lines if not line[0].isupper() or line[-1] != "."] == []


def test_progress_begins_at_nothing_and_is_a_fair_guide(game, samples):
    for played in samples:
        assert game.progress(played.states[0]) == 0
        assert 10 < game.progress(played.states[len(played.states) // 2]) < 85


def test_equal_scores_share_a_rank(game, samples):
    if game.about.key == "liars-dice":
        pytest.skip("Those with no dice left rank by how long they lasted.")
    for played in samples:
        result = game.result(played.states[-1])
        assert len(set(zip(result.ranks, result.scores, strict=True))) == len(set(result.scores))
        assert set(game.result(played.states[0]).ranks) == {1}


def test_the_computer_player_needs_no_more_than_its_view(game):
    options = {option.key: option.values[-1] for option in game.about.options}
    state, rng = set_up(game, game.about.usual_players, "seed", options), Random(0)
    while due := game.to_move(state):
        move = game.computer_move(json.loads(json.dumps(game.view(state, due[0]))), due[0], rng)
        state = game.apply(state, due[0], move).state
    assert game.progress(state) == 100


@pytest.mark.slow
def test_the_computer_player_beats_random_players(game):
    if game.about.key in ("werewolf", "categories"):
        pytest.skip("One has no computer player, and in the other a seat wins with its side.")
    size, games, wins = game.about.usual_players, 20, 0
    for seed in range(games):
        sides = game.about.sides or size
        players = [computer if seat % sides == seed % sides else at_random for seat in range(size)]
        played = Trial(game, {}).play(str(seed), players)
        wins += game.result(played.states[-1]).ranks[seed % size] == 1
    assert wins >= 0.8 * games
