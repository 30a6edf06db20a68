"""No input gives a 500 or a dead socket."""

import json
from urllib.parse import quote

import pytest
import schemathesis
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode

from fairtable.core.limits.socket_frames import LARGEST_FRAME
from fairtable.matches import history
from fairtable.play.consumers import TableSocket
from fairtable.presence.consumers import SiteSocket
from fairtable.wiring.api import api
from games import record_file, replay
from games.contract import BadRecord
from games.registry import GAMES
from tests.operations.inputs import AWKWARD, fuzz, spoiled
from tests.support.site import token_of


def require_clear_answer(answer):
    assert answer.status_code < 500
    if answer.status_code >= 400:
        assert answer.json().keys() == {"code", "message"}


@pytest.fixture
def ask(client, new_game):
    """Calls the API as a player of a finished game, and undoes whatever the call did."""
    game = new_game(2, game="reversi")
    game.play_to_the_end()
    headers = {"Authorization": f"Bearer {token_of(game.players[0])}"}

    def ask(method, path, body, **options):
        with transaction.atomic():
            answer = client.generic(
                method, path, body, "application/json", headers=headers, **options
            )
            transaction.set_rollback(True)
        return answer

    ask.table_id, ask.opponent = game.id, game.players[1].name
    return ask


def test_schemathesis_finds_no_fault_in_the_api(ask):
    schema = schemathesis.openapi.from_dict(json.loads(json.dumps(api.get_openapi_schema())))
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) >= 10
    for operation in operations:

        @fuzz(25 if operation.body else 4)
        @given(
            case=operation.as_strategy() | operation.as_strategy(GenerationMode.NEGATIVE),
            at_a_real_table=st.booleans(),
        )
        def search(case, at_a_real_table):
            real = {"table_id": ask.table_id} if at_a_real_table else {}
            steps = {name: quote(str(value), "%") for name, value in case.path_parameters.items()}
            body = case.body if isinstance(case.body, bytes) else json.dumps(case.body, default=str)
            query = "&".join(f"{quote(k)}={quote(str(v))}" for k, v in (case.query or {}).items())
            path = case.path.format(**steps | real)
            require_clear_answer(ask(case.method, f"{path}?{query}", body))

        search()


def test_every_awkward_value_in_every_field_gets_a_clear_answer(ask):
    clock = {"start": 60, "increment": 5, "move": 60, "overdraft": 60}
    table = {"game": "acquire", "seats": 3, "rated": True, "speed": "fast", "min_reputation": 0}
    conduct = {"player": ask.opponent, "reason": "insult"}
    sound = [
        ("/api/tables", table | {"min_elo": 0, "max_elo": 3000}),
        ("/api/tables", {"game": "acquire", "seats": 3, "clock": clock}),
        ("/api/reports", conduct | {"text": "Rude.", "table": ask.table_id}),
        (f"/api/tables/{ask.table_id}/thumbs", conduct | {"thumb": "down"}),
    ]
    for path, body in sound:
        assert ask("POST", path, json.dumps(body)).status_code < 300
        for field in body:
            for value in [*AWKWARD, [], {}]:
                odd = clock | {"move": value} if field == "clock" else value
                require_clear_answer(ask("POST", path, json.dumps(body | {field: odd})))
        for text in ("[" * 100_000, '{"a":' * 30_000, "9" * 5000, b"\xff\xfe", "", "null"):
            answer = ask("POST", path, text)
            assert answer.status_code >= 400
            require_clear_answer(answer)


def test_no_message_kills_a_socket(site, new_game):
    game = new_game(2)
    move = game.view(game.mover)["moves"][0]
    fields = {"version": 0, "move": move, "seat": 1, "text": "Hello", "topics": ["lobby", "me"]}
    too_deep = json.dumps({"type": "", "a": json.loads("[" * 20 + "]" * 20)})

    def search(socket, kinds):
        @fuzz(120)
        @given(
            st.sampled_from(kinds).flatmap(
                lambda kind: spoiled(fields).map(lambda odd: (kind, odd))
            ),
            st.none() | st.binary(max_size=9) | st.sampled_from(["[" * 9000, "9" * 9000, ""]),
        )
        def send(message, instead):
            kind, odd = message
            text = json.dumps({**odd, "type": kind} if isinstance(odd, dict) else odd)
            for frame in (text[:LARGEST_FRAME], instead, too_deep):
                if frame is not None:
                    socket.connection.send(frame)
            socket.send("")
            while "does not know" not in (answer := socket.receive()).get("message", ""):
                assert answer.get("code") != "unavailable"

        send()

    # Leaving would end the game, and with it the search of everything else.
    lasting = sorted(TableSocket.handlers.keys() - {"leave", "concede"})
    search(site.table_socket(game.id, game.mover), [*lasting, *["move"] * 5])
    search(site.socket("/ws/site/", game.mover), sorted(SiteSocket.handlers))


@pytest.mark.parametrize("key", GAMES)
def test_no_record_breaks_the_reader(new_game, key):
    game = new_game(GAMES[key].about.players[0], game=key)
    for _ in range(12):
        game.move()
    table = game.table
    table.state = "abandoned"
    sound = history.record(table)
    assert replay.replay(GAMES[key], sound)["ok"]

    @fuzz(150)
    @given(spoiled(sound).map(json.dumps) | st.text() | st.just("[" * 100_000))
    def read(text):
        for _line, entry in record_file.entries(text):
            try:
                verdict = replay.replay(GAMES[key], record_file.parse(entry))
            except BadRecord:
                continue
            assert verdict["ok"] or verdict["error"]

    read()
