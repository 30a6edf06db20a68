import json
import subprocess

import psutil
import pytest

from fairtable.lobby import actions as lobby
from fairtable.play.computers import asking, pool
from fairtable.play.computers.pool import Urgency
from fairtable.tables.models import Origin, Table
from games.levels import Effort, expert_of
from games.tools import thinker
from tests.support.jobs import run_jobs
from tests.support.services import eventually
from tests.support.thinking import GameAgainst, use_child

NOT_COMPILED = "yatzy"  # for a real child, which would otherwise compile a search


@pytest.fixture
def member(new_member, client, monkeypatch):
    monkeypatch.setattr(asking, "THINKING_SECONDS", 0.02)
    monkeypatch.setattr(asking, "MOVE_PATIENCE_SECONDS", 100)
    client.force_login(member := new_member())
    return member


def test_the_api_seats_a_computer_at_each_level_and_normal_by_default(member, client):
    table = lobby.open_table(member, lobby.TableRequest("acquire", 6))
    address = f"/api/tables/{table.id}/bots"
    for body in ({"level": "easy"}, {"level": "strong"}, {}, ""):
        assert client.post(address, body, "application/json").status_code == 200
    for body in ({"level": "genius"}, {"level": 3}):
        assert "level" in client.post(address, body, "application/json").json()["message"]
    assert client.post(f"/tables/{table.id}/computer/", {"level": "x"}, follow=True).text.count(
        "Choose a level"
    )
    seats = client.get(f"/api/tables/{table.id}").json()["seats"]
    assert [seat.get("level") for seat in seats] == [None, "easy", "strong", "normal", "normal"]


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_a_computer_of_any_level_answers_through_its_job(member, level, caplog):
    game = GameAgainst(member, level, NOT_COMPILED)
    game.play_until(persons_move=False)
    version = game.table.version
    run_jobs()
    assert game.table.version > version
    assert game.mover == member
    assert caplog.messages == []


@pytest.mark.parametrize(
    "child",
    [
        "raise SystemExit(1)",
        "input(); print('nonsense')",
        """input(); print('{"move": {"type": "fly"}, "words": ""}')""",
        "input(); input()",
    ],
)
def test_when_thinking_fails_the_normal_player_moves(member, child, monkeypatch, caplog):
    use_child(monkeypatch, child)
    monkeypatch.setattr(pool, "STUCK_AFTER_SECONDS", 0.2)
    game = GameAgainst(member, "strong")
    game.play_until(persons_move=False)
    version = game.table.version
    assert game.move().version == version + 1
    assert "A normal player moves in place of a strong one" in caplog.text


def test_with_no_thinking_processes_none_is_started(member, settings, monkeypatch):
    settings.THINKING_PROCESSES = 0
    monkeypatch.delattr(asking, "POOL")
    game = GameAgainst(member, "strong")
    game.play_until(persons_move=False)
    game.play_until(persons_move=True)
    assert game.table.version >= 2


def test_the_cap_holds_and_moves_go_before_reviews(monkeypatch, settings):
    settings.THINKING_PROCESSES = 1
    program = (
        "import json, os, sys\n"
        "for turn, _ in enumerate(sys.stdin):\n"
        "    print(json.dumps({'child': os.getpid(), 'turn': turn}), flush=True)"
    )
    children = use_child(monkeypatch, program)
    reviews = [children.submit({}, Urgency.REVIEW) for _ in range(200)]
    move = children.ask({}, Urgency.MOVE, 100)
    assert {review.result()["child"] for review in reviews} == {move["child"]}
    assert move["turn"] < reviews[-1].result()["turn"]


def test_a_child_without_work_ends_but_not_while_it_compiles(monkeypatch, tmp_path):
    program = (
        "import json, os, sys\n"
        "for turn, _ in enumerate(sys.stdin):\n"
        f"    open({str(tmp_path / 'turn')!r}, 'w').write(str(turn))\n"
        "    print(json.dumps({'compiling': turn < 3} if turn else os.getpid()), flush=True)"
    )
    children = use_child(monkeypatch, program)
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.01)
    child = children.ask({}, Urgency.MOVE, 100)
    eventually(lambda: not psutil.pid_exists(child))
    assert (tmp_path / "turn").read_text() == "3"


def test_a_search_is_compiled_once_and_only_when_its_game_is_played(new_game, clock, monkeypatch):
    asked = []
    monkeypatch.setattr(asking.cache, "is_compiled", lambda key: False)
    monkeypatch.setattr(asking, "_compiling_begun", set())
    monkeypatch.setattr(asking.POOL, "submit", lambda task, _urgency: asked.append(task["game"]))
    new_game(2, game="acquire")
    clock.jump(hours=1)
    new_game(2, game="reversi")
    new_game(2, game="backgammon")  # which compiles nothing
    for _minute in range(2):
        clock.jump(minutes=1)
        asking.compile_searches()
    assert asked == ["reversi"]


def test_moves_that_are_due_together_share_the_time(member, monkeypatch, settings):
    settings.THINKING_PROCESSES = 1
    told = "import json; print(json.dumps({'move': json.loads(input())['seconds'], 'words': ''}))"
    use_child(monkeypatch, told)
    games = [GameAgainst(member, "strong", "hearts", 4) for _ in range(4)]  # all pass at once
    (advice,) = asking.strong_moves(games[0].table, 0, [0])
    assert advice.result().move == asking.THINKING_SECONDS / 5


def test_a_new_childs_loading_is_not_taken_from_its_thinking_time(member, monkeypatch):
    given, within = [], Effort.within
    monkeypatch.setattr(thinker, "_preparations", {})
    monkeypatch.setattr(Effort, "within", lambda seconds: given.append(seconds) or within(seconds))
    game = GameAgainst(member, "strong", "backgammon")
    seat = game.table.rules.to_move(game.snapshot.position)[0]
    overdue = asking.task_for("move", game.table, [], seat=seat, seconds=0.5, answer_by=0)
    for _move in range(2):
        thinker.answer(overdue)
    assert given == [0.5, thinker.LEAST_SECONDS]


def test_a_child_runs_at_low_priority_and_ends_with_its_input():
    program = (
        "import os; from games.tools import thinker; os.nice = lambda by: print(by); thinker.main()"
    )
    command = [pool.COMMAND[0], "-u", "-c", program]
    ended = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert json.loads(ended.stderr) > 0


def test_a_hint_is_a_legal_move_in_words(member, client):
    game = GameAgainst(member, "easy", NOT_COMPILED)
    address = f"/api/tables/{game.id}/hint"
    game.play_until(persons_move=False)
    assert client.post(address).json()["code"] == "not_your_move"
    game.play_until(persons_move=True)
    hint, view = client.post(address).json(), game.view(member)
    assert (hint["version"], hint["move"] in view["moves"]) == (view["version"], True)
    seat, expert = game.players.index(member), expert_of(game.table.rules)
    assert hint["text"] == str(expert.describe(game.snapshot.position, seat, hint["move"])[0])


def test_there_is_no_hint_with_another_person_or_in_a_tournament(
    member, client, new_game, new_member
):
    def refusal(game):
        return client.post(f"/api/tables/{game.id}/hint").json()["code"]

    shared = new_game([member, other := new_member()], computer_players=1)
    lobby.leave(other, shared.id)
    assert refusal(shared) == "no_hints"
    alone = GameAgainst(member, "easy")
    Table.objects.filter(id=alone.id).update(origin=Origin.TOURNAMENT)
    assert refusal(alone) == "no_hints"
    assert refusal(GameAgainst(other, "easy")) == "not_seated"


def test_a_second_look_waits_for_a_new_child_to_load_its_search(new_game, monkeypatch):
    answers = [{"ready": False}, {"ready": False}, {"ready": True, "loss": 0.1}, {"ready": False}]
    monkeypatch.setattr(asking.POOL, "ask", lambda *asked: answers.pop(0))
    table, move = new_game(2, game="reversi").table, {"square": "f5"}
    assert asking.second_look(table, [], 0, move) == {"loss": 0.1}
    monkeypatch.setattr(asking, "HINT_PATIENCE_SECONDS", -1)
    with pytest.raises(asking.ThinkingFailed):
        asking.second_look(table, [], 0, move)
