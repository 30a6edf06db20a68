"""The conformance suite: what the platform relies on, for every registered game."""

import json
from random import Random

import pytest

from games import messages
from games.contract import BadRecord, Completes, IllegalMove
from games.registry import GAMES
from games.replay import replay
from games.shuffle import seed_hash
from tests.games.disguises import DISGUISES
from tests.games.playing import at_random, computer, play, sample_games, zombie

JUNK = [
    *(None, True, -1, 7, 2.5, 10**5000, float("nan")),
    *("", "\0", "\ud800", "%(x)s", "x" * 10_000),
    *([], [None], [[]], [{}] * 3, ["x"] * 3, {}, {"a": []}),
]


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def samples(game):
    return sample_games(game.about.key)


def seats(game, state):
    return range(len(game.result(state).scores))


def some_steps(samples, every):
    """Every nth move, and the first of each type in each game."""
    for played in samples:
        seen = set()
        for index, (state, seat, move) in enumerate(played.steps):
            if index % every == 0 or move.get("type") not in seen:
                seen.add(move.get("type"))
                yield state, seat, move


def test_the_same_seed_gives_the_same_game(game):
    players = [at_random, computer] * 3
    first, second = (play(game, 7, players[: game.about.usual_players]) for _ in range(2))
    assert first == second


def test_those_who_must_move_can_and_nobody_else(game, samples):
    ends = [(played.states[-1], None, samples[0].moves[-1][1]) for played in samples]
    for state, _, move in [*some_steps(samples, 5), *ends]:
        for seat in [-1, *seats(game, state), 99]:
            assert bool(game.legal_moves(state, seat)) == (seat in game.to_move(state))
            if seat not in game.to_move(state):
                with pytest.raises(IllegalMove):
                    game.apply(state, seat, move)


def test_every_listed_move_is_accepted_and_already_tidy(game, samples):
    for state, seat, move in some_steps(samples, 11):
        listed = game.legal_moves(state, seat)
        assert game.tidy(move) in listed
        assert len({json.dumps(each) for each in listed}) == len(listed)
        for each in listed:
            assert isinstance(game.apply(state, seat, each).completes, Completes)
            assert game.tidy({**each, "ignored": "field"}) == each


def test_a_move_is_accepted_only_if_it_is_listed(game, samples):
    rng = Random(1)
    pool = [move for played in samples for _, move in played.moves]
    for state, seat, _ in some_steps(samples, 3):
        listed = game.legal_moves(state, seat)
        for move in rng.sample(pool, 20):
            if game.tidy(move) not in listed:
                with pytest.raises(IllegalMove):
                    game.apply(state, seat, move)


def test_junk_is_refused_with_a_short_reason_or_is_stored_as_a_listed_move(game, samples):
    for state, seat, move in some_steps(samples, 40):
        listed = game.legal_moves(state, seat)
        spoiled = [{**move, field: junk} for field in move for junk in JUNK]
        incomplete = [{k: v for k, v in move.items() if k != field} for field in move]
        for junk_move in [{}, *spoiled, *incomplete]:
            if (reason := refusal(game, state, seat, junk_move)) is None:
                assert game.tidy(junk_move) in listed
            else:
                assert 0 < len(str(reason).encode()) < 200


def refusal(game, state, seat, move):
    try:
        game.apply(state, seat, move)
    except IllegalMove as illegal:
        return illegal.reason
    return None


def test_states_cannot_be_changed(samples):
    assert len({hash(state) for state in samples[0].states}) == len(samples[0].states)


def test_views_are_small_plain_json(game, samples):
    for state in [samples[0].states[-1], *(state for state, _, _ in some_steps(samples, 7))]:
        for seat in [None, *seats(game, state)]:
            text = json.dumps(view := game.view(state, seat), separators=(",", ":"))
            assert json.loads(text) == view
            assert len(text) < 3000


def test_a_seat_learns_nothing_that_it_may_not_know(game, samples):
    rng, disguise = Random(2), DISGUISES[game.about.key]
    pool = [move for _, move in samples[0].moves]
    for state, _, _ in some_steps(samples, 4):
        for seat in [None, *seats(game, state)]:
            other = disguise(state, seat, rng)
            assert game.view(other, seat) == game.view(state, seat)
            assert game.progress(other) == game.progress(state)
            assert game.result(other) == game.result(state)
            assert game.to_move(other) == game.to_move(state)
            if seat in game.to_move(state):
                assert game.legal_moves(other, seat) == game.legal_moves(state, seat)
                for move in rng.sample(pool, 5):
                    assert refusal(game, other, seat, move) == refusal(game, state, seat, move)


def test_the_log_tells_no_more_than_a_spectator_sees(game, samples):
    rng, disguise, compared = Random(3), DISGUISES[game.about.key], 0
    for state, seat, move in some_steps(samples, 1):
        other = disguise(state, None, rng)
        listed = game.legal_moves(other, seat)
        step = game.apply(state, seat, move)
        for other_move in [move] if move in listed else listed[:1]:
            if refusal(game, other, seat, other_move) is None:
                other_step = game.apply(other, seat, other_move)
                if game.view(other_step.state, None) == game.view(step.state, None):
                    assert other_step.log == step.log
                    compared += 1
    assert compared > 100


def test_log_lines_are_sentences_that_survive_storage(game, samples):
    voice = messages.Voice(name=lambda seat: "North")
    for played in samples:
        lines = [line for step in played.steps for line in game.apply(*step).log]
        assert len(lines) > len(played.moves) / 2
        for line in lines:
            stored = messages.from_json(json.loads(json.dumps(messages.to_json(line))))
            sentence = voice.speak(stored)
            assert sentence == voice.speak(line)
            assert sentence[0].isupper()
            assert sentence.endswith(".")


def test_progress_never_goes_back_and_is_complete_only_at_the_end(game, samples):
    for played in samples:
        shown = [game.progress(state) for state in played.states]
        assert shown == sorted(shown)
        assert (shown[0], shown[-1]) == (0, 100)
        assert 25 < shown[len(shown) // 2] < 85
        assert shown[-2] < 100


def test_the_breakdown_adds_up_to_the_scores(game, samples):
    for played in samples:
        for state in [*played.states[::3], played.states[-1]]:
            rows = [amounts for _, amounts in game.breakdown(state)]
            assert tuple(map(sum, zip(*rows, strict=True))) == game.result(state).scores


def test_equal_scores_share_a_rank(game, samples):
    for played in samples:
        result = game.result(played.states[-1])
        assert min(result.ranks) == 1
        assert len(set(zip(result.ranks, result.scores, strict=True))) == len(set(result.scores))
        assert set(game.result(played.states[0]).ranks) == {1}


def test_a_record_replays_to_the_same_result(game, samples):
    for seed, played in enumerate(samples):
        for made in (len(played.moves), 9):
            record = json.loads(json.dumps(game.to_record(played.states[0], played.moves[:made])))
            assert game.from_record(record) == played.states[0]
            record |= {"id": "a", "seed": str(seed), "seed_hash": seed_hash(str(seed))}
            assert replay(game, record) == {
                "id": "a",
                "ok": True,
                "finished": made == len(played.moves),
                "scores": list(game.result(played.states[made]).scores),
            }


def test_a_record_cannot_claim_another_result(game, samples):
    played = samples[0]
    record = game.to_record(played.states[0], played.moves)
    [scores] = record["final"].values()
    scores[0] += 1
    with pytest.raises(BadRecord, match="final"):
        game.check_ending(played.states[-1], record)


def test_junk_in_a_record_gets_a_verdict(game, samples):
    played = samples[0]
    record = game.to_record(played.states[0], played.moves[:6])
    extras = ("id", "game", "rules_version", "seed", "seed_hash", "final")
    *earlier, last = record["actions"]
    for junk in [each for each in JUNK if each != 10**5000]:  # a file cannot hold that
        spoiled = [{**record, field: junk} for field in (*record, *extras)] + [
            {**record, "actions": [*earlier, {**last, field: junk}]}
            for field in (*last, "after", "illegal")
        ]
        for each in spoiled:
            verdict = replay(game, each)
            assert verdict["ok"] or 0 < len(verdict["error"]) < 300


def test_a_table_of_zombies_finishes(game):
    for size in game.about.players:
        assert game.progress(play(game, size, [zombie] * size).states[-1]) == 100


def test_the_computer_player_beats_random_players(game):
    size, games, wins = game.about.usual_players, 20, 0
    for seed in range(games):
        players = [computer if seat == seed % size else at_random for seat in range(size)]
        wins += game.result(play(game, seed, players).states[-1]).ranks[seed % size] == 1
    assert wins >= 0.8 * games
