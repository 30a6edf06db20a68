import pytest

from fairtable.foundation.background.jobs import Queue
from fairtable.foundation.background.models import Job
from fairtable.foundation.refused import Refused
from fairtable.play import actions as play
from fairtable.play.computers import asking
from fairtable.reviews import actions, jobs, queries
from fairtable.tables import history
from tests.support.jobs import run_jobs
from tests.support.thinking import use_child

SHORTEST_REVERSI = "e6 f4 e3 f6 g5 d6 e7 f5 c5"  # light loses every disc


@pytest.fixture
def game(new_game):
    return short_game(new_game, "acquire")


def short_game(new_game, key):
    """Two people make a few moves, and then the second concedes."""
    game = new_game(2, game=key)
    for _ in range(6):
        game.move()
    play.concede(game.players[1], game.id)
    return game


def review_at(client, game):
    return client.get(f"/api/tables/{game.id}/review")


def test_a_game_in_progress_has_no_review(new_game, client):
    game = new_game(2)
    client.force_login(game.players[0])
    answer = review_at(client, game)
    assert (answer.status_code, answer.json()["code"]) == (409, "not_finished")
    with pytest.raises(Refused, match="secret until the game is over"):
        actions.try_again(game.players[0], game.table, 0, 0, "normal")


def test_a_member_asks_once_and_then_anyone_reads_it(new_game, client):
    game = short_game(new_game, "backgammon")  # which waits for no compiler
    assert review_at(client, game).status_code == 401
    client.force_login(game.players[0])
    assert [review_at(client, game).status_code for _ in range(2)] == [202, 202]
    assert Job.objects.filter(name="review").count() == 1
    assert queries.costs(game.id) is None
    run_jobs()
    client.logout()
    found, moves = review_at(client, game).json(), history.moves(game.table)
    assert len(found["chances"]) == game.table.version + 1
    assert [sum(each) for each in found["chances"]] == pytest.approx([1] * 7)
    assert 0.1 < found["chances"][0][0] < 0.9
    assert found["chances"][-1] == [1, 0]
    losses = {cost.version: cost.loss for cost in queries.costs(game.id)}
    for moment in found["moments"]:
        assert (moment["seat"], moment["played"]) == moves[moment["version"]]
        assert losses[moment["version"]] == moment["loss"]


def test_a_review_that_failed_can_be_asked_for_again(game, clock, monkeypatch):
    use_child(monkeypatch, "raise SystemExit(1)")
    review = actions.ask_for_review(game.players[0], game.table)
    for _ in range(1 + len(asking.RETRY_SECONDS)):
        clock.advance(minutes=2)
    assert not queries.is_being_made(review)
    assert queries.is_being_made(actions.ask_for_review(game.players[0], game.table))


def test_members_take_turns_and_each_gets_their_reviews_in_order(
    new_game, new_member, clock, monkeypatch
):
    def review_from(table, judged, first):
        clock.jump(seconds=1)
        order.append(names[table.seed])
        return {"ready": True, "chances": [[0.5, 0.5]], "mistakes": [], "points": []}

    keen, other, opponent = new_member(), new_member(), new_member()
    order, names, tables = [], {}, {}
    for name in "abcdx":
        game = new_game(2, game="reversi")
        game.move()
        play.concede(game.players[1], game.id)
        names[game.table.seed], tables[name] = name, game.table
    for name, member in zip("abcdxd", [*[keen] * 4, other, opponent], strict=True):
        actions.ask_for_review(member, tables[name])
    monkeypatch.setattr(asking, "review_from", review_from)
    monkeypatch.setattr(jobs, "TURN_SECONDS", 0)
    run_jobs(Queue.ANALYSIS)
    assert "".join(order) == "adxadxbbcc"  # each takes two turns


def test_a_site_that_cannot_search_says_so(game, client, monkeypatch):
    monkeypatch.setattr(asking.cache, "numba_version", lambda: None)
    client.force_login(game.players[0])
    assert "computer players do not search" in review_at(client, game).json()["message"]


def test_trying_again_goes_on_from_that_position_against_computers(game, new_member):
    visitor, earlier = new_member(), game.table
    table = actions.try_again(visitor, earlier, 4, 1, "easy")
    table.refresh_from_db()
    assert (table.version, table.private, table.rated, table.control) == (4, True, False, None)
    seats = [(seat.member, seat.is_computer and seat.computer_level) for seat in table.seats.all()]
    assert seats == [(None, "easy"), (visitor, False)]
    play.concede(visitor, table.id)
    table.refresh_from_db()
    assert list(history.positions(table)) == list(history.positions(earlier))[:5]


@pytest.mark.parametrize(
    ("version", "seat", "level", "code"),
    [
        (6, 0, "easy", "bad_version"),
        (-1, 0, "easy", "bad_version"),
        (0, 2, "easy", "bad_seat"),
        (0, 0, "genius", "bad_level"),
    ],
)
def test_trying_again_refuses_what_the_game_never_had(game, version, seat, level, code):
    with pytest.raises(Refused) as refusal:
        actions.try_again(game.players[0], game.table, version, seat, level)
    assert refusal.value.code == code
    assert game.players[0].seats.count() == 1


@pytest.mark.slow
def test_the_review_says_what_a_blunder_cost_and_who_gained(new_game, client):
    game = new_game(2, game="reversi")
    for version, square in enumerate(SHORTEST_REVERSI.split()):
        play.move(game.players[version % 2], game.id, version, {"square": square})
    actions.ask_for_review(None, game.table)
    run_jobs()
    blunder = next(m for m in review_at(client, game).json()["moments"] if m["seat"] == 1)
    assert (blunder["version"], blunder["played"]) == (7, {"square": "f5"})
    costs = {cost.version: cost for cost in queries.costs(game.id)}
    assert costs[7] == (7, 1, loss := blunder["loss"], [loss, -loss])
    assert 8 not in costs
