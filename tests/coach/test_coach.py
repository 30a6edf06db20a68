from datetime import UTC, date, datetime

import pytest

from fairtable.coach import actions, puzzles
from fairtable.coach.assessing import assess_new_reviews, progress_of
from fairtable.coach.models import Assessment, Puzzle
from fairtable.pages.own_data.actions import delete_account
from fairtable.pages.own_data.export import everything_about
from fairtable.play import actions as play
from fairtable.play.computers import asking
from fairtable.reviews.actions import ask_for_review
from fairtable.reviews.models import Review
from fairtable.tables import history
from games.shelf.yatzy.boxes import BOXES
from games.shelf.yatzy.solution import solution
from tests.support.jobs import run_jobs

WORDS = {"text": "Do this.", "params": {}}


def reviewed(game, losses):
    """Twelve moves and a concession, with a review that finds these losses at these versions."""
    for _move in range(12):
        game.move()
    play.concede(game.players[1], game.id)
    made, chances, mistakes = history.moves(game.table), [[0.5, 0.5]], []
    for version, (seat, move) in enumerate(made):
        loss = losses.get(version, 0)
        gains = [-loss if each == seat else loss for each in range(2)]
        chances.append([chance + gain for chance, gain in zip(chances[-1], gains, strict=True)])
        if loss:
            found = {"version": version, "seat": seat, "loss": loss, "gains": gains}
            mistakes.append(found | {"played": move, "better": {}})
    Review.objects.create(table=game.table, progress=100, chances=chances, mistakes=mistakes)
    return game


@pytest.fixture
def game(new_game):
    return reviewed(new_game(2, game="reversi"), {2: 0.2, 4: 0.03, 5: 0.1, 8: 0.1})


@pytest.fixture
def search(monkeypatch):
    """Stands in for the longer search: by version, the loss and the noise that it finds."""
    finds = {}

    def second_look(table, before, seat, move):
        state = list(history.positions(table))[len(before)]
        others = [each for each in table.rules.legal_moves(state, seat) if each != move]
        loss, noise = finds.get(len(before), (0, 0))
        words = {"words": WORDS, "better_words": WORDS}
        return {"loss": loss, "noise": noise, "better": others[0], **words}

    monkeypatch.setattr(asking, "second_look", second_look)
    monkeypatch.setattr(asking, "can_search", lambda game: True)
    return finds


def prepared(member):
    actions.prepare_puzzles(member)
    run_jobs()
    return list(puzzles.due(member))


@pytest.fixture
def puzzle(game, search):
    search[2] = 0.2, 0.02
    (puzzle,) = prepared(game.players[0])
    return puzzle


def answer(client, puzzle, move):
    url = f"/api/puzzles/{puzzle.pk}/answer"
    return client.post(url, {"move": move}, content_type="application/json")


@pytest.mark.parametrize("doubtful", [(0.03, 0.01), (0.1, 0.12)])
def test_only_ones_own_clear_and_confirmed_mistakes_become_puzzles(game, search, doubtful):
    search |= {2: (0.2, 0.02), 4: (0.2, 0.02), 5: (0.1, 0.02), 8: doubtful}
    assert [[each.version for each in prepared(p)] for p in game.players] == [[2], [5]]
    assert not actions.prepare_puzzles(game.players[0])
    assert Puzzle.objects.count() == 2


@pytest.mark.parametrize(
    ("found", "is_good"),
    [((0.005, 0), True), ((0.04, 0.05), True), ((0.04, 0.02), False), ((0.15, 0.3), False)],
)
def test_any_move_as_good_is_accepted(game, puzzle, search, client, found, is_good):
    client.force_login(game.players[0])
    known = (puzzle.second_look["better"], history.moves(game.table)[2][1])
    moves = client.get(f"/api/puzzles/{puzzle.pk}").json()["moves"]
    search[2] = found
    verdict = answer(client, puzzle, next(move for move in moves if move not in known)).json()
    assert (verdict["is_good"], verdict["better"]) == (is_good, known[0] if is_good else None)


def test_a_missed_puzzle_comes_back_and_a_solved_one_does_not(clock, game, puzzle, client):
    client.force_login(member := game.players[0])
    assert answer(client, puzzle, {"type": "fly"}).json()["code"] == "illegal"
    assert prepared(member) == [puzzle]
    assert "you made in the game" in answer(client, puzzle, history.moves(game.table)[2][1]).text
    better = answer(client, puzzle, None).json()["better"]
    assert answer(client, puzzle, better).json()["is_good"]
    assert prepared(member) == []
    clock.advance(days=2)
    assert [each.misses for each in prepared(member)] == [1]
    answer(client, puzzle, better)
    clock.advance(days=3)
    assert prepared(member) == []


def test_a_puzzle_shows_what_its_player_saw_and_only_to_them(new_game, search, client):
    game, seen = new_game(2), []
    move = game.move

    def look_and_move():
        seen.append(game.view(game.mover))
        move()

    game.move = look_and_move
    reviewed(game, {6: 0.2})
    search[6] = 0.2, 0
    (puzzle,) = prepared(member := game.players[seen[6]["you"]])
    client.force_login(member)
    view = client.get(f"/api/puzzles/{puzzle.pk}").json()
    assert [view[part] for part in ("game", "moves")] == [seen[6]["game"], seen[6]["moves"]]
    assert view["log"][-1]["text"] == seen[6]["log"][-1]["text"]
    assert "In the game you chose: Do this." in client.get(puzzle.get_absolute_url()).text
    client.force_login(next(other for other in game.players if other != member))
    assert client.get(puzzle.get_absolute_url()).status_code == 404
    assert client.get(f"/api/puzzles/{2**70}").status_code == 404
    assert answer(client, puzzle, None).status_code == 404


def test_a_profile_shows_its_member_alone_what_they_lose_each_week(new_game, client, clock):
    clock.move_to(datetime(2031, 3, 12, 12, tzinfo=UTC))
    ann, bob = reviewed(new_game(2, game="reversi"), {0: 0.2, 2: 0.1}).players
    clock.advance(weeks=1)
    for loss in (0.1, 0.2):
        game = new_game([ann, bob], game="reversi")
        reviewed(game, {game.players.index(ann) + 4: loss})
    client.force_login(ann)
    assert "Moves early in the game" not in client.get(bob.get_absolute_url()).text
    assert "Chance lost in a game" in client.get(ann.get_absolute_url()).text
    (progress,) = progress_of(ann)
    assert progress.weeks == [
        (date(2031, 3, 10), 1, pytest.approx(30)),
        (date(2031, 3, 17), 2, pytest.approx(15)),
    ]
    client.force_login(bob)
    assert "Chance lost" not in client.get(ann.get_absolute_url()).text


def test_the_commonest_mistake_is_named_by_the_game_or_else_by_its_stage(game, new_game):
    acquire = reviewed(new_game(2), {0: 0.1})
    for member in (game.players[0], acquire.players[0]):
        assess_new_reviews(member)
    kinds = [progress_of(each.players[0])[0].commonest for each in (game, acquire)]
    assert (kinds[0].words.text, kinds[0].of_all) == ("Moves early in the game", 3)
    assert (kinds[1].words.text, kinds[1].mistakes) == ("Placing a tile", 1)


def test_the_coachs_notes_are_downloaded_and_deleted_with_the_account(game, puzzle):
    notes = everything_about(game.players[0])["coach"]
    assert [(each["table"], each["version"]) for each in notes["puzzles"]] == [(game.id, 2)]
    assert notes["games"][0]["lost"] == pytest.approx(0.33)
    delete_account(game.players[0])
    assert not Assessment.objects.exists()


@pytest.mark.slow
def test_yatzy_is_reviewed_and_coached_exactly_and_without_numba(new_game, client, monkeypatch):
    monkeypatch.setattr(asking.cache, "numba_version", lambda: None)
    monkeypatch.setattr(play.secrets, "token_hex", lambda size: "seed")
    game = new_game(1, game="yatzy")
    for version, box in enumerate(BOXES):
        play.move(game.players[0], game.id, version, {"type": "score", "box": box})
    ask_for_review(None, game.table)
    run_jobs()
    first, _second, _third = prepared(game.players[0])
    options = solution().options(list(history.positions(game.table))[first.version])
    most = max(value for value, _move in options)
    client.force_login(game.players[0])
    for value, move in sorted(options, key=lambda option: -option[0])[:12]:
        assert answer(client, first, move).json()["is_good"] == (most - value <= 0.25)
