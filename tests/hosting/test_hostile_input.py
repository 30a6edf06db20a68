"""No input gives a 500 or a dead socket."""

import json
import random
from urllib.parse import quote

import pytest
import schemathesis
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st
from schemathesis import GenerationMode

from fairtable.foundation.limits.socket_frames import LARGEST_FRAME
from fairtable.play.sockets.consumers import TableSocket
from fairtable.presence.consumers import SiteSocket
from fairtable.tables import history
from fairtable.wiring.api import api
from games.tools import replay
from games.tools.registry import GAMES
from tests.hosting.inputs import AWKWARD, LONGER, fuzz, spoiled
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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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


def places_in(value):
    """Every (container, key) at any depth, with only the ends of a long list."""
    if isinstance(value, dict | list):
        keys = [*value] if isinstance(value, dict) else [*range(len(value))]
        for key in keys if isinstance(value, dict) or len(keys) < 5 else keys[:2] + keys[-2:]:
            yield value, key
            yield from places_in(value[key])


@pytest.mark.parametrize("key", GAMES)
def test_no_record_breaks_the_reader(new_game, key, tmp_path, capsys):
    game = new_game(GAMES[key].about.players[0], game=key)
    for _ in range(12):
        game.move()
    table = game.table
    table.state = "abandoned"
    sound = json.loads(json.dumps(history.record(table)))
    assert replay.replay(GAMES[key], sound)["ok"]

    def read(content):
        """The command ends with a verdict on each record, or one line about the file."""
        (tmp_path / "records").write_bytes(content)
        status = replay.main([key, str(tmp_path / "records")])
        verdicts, complaint = capsys.readouterr()
        assert len(complaint.splitlines()) == (status == replay.CANNOT_READ)
        assert all(v["ok"] or v["error"] for v in map(json.loads, verdicts.splitlines()))

    chance, lines = random.Random(key), []
    for container, place in list(places_in(sound)):
        before, values = container[place], [*AWKWARD, [], {}, [[]], "²", "A1"]
        for container[place] in chance.sample(values, min(len(values), 4 * LONGER)):
            lines.append(json.dumps(sound))
        container[place] = before
    read("\n".join(lines).encode())

    @fuzz(20)
    @given(
        spoiled(sound).map(json.dumps)
        | st.text()
        | st.text("abch1289.)- \n²")
        | st.just("[" * 100_000),
        st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp1252"]),
        st.binary(max_size=2),
    )
    def search(text, encoding, stray):
        read(text.encode(encoding, "replace") + stray)

    search()
