import psutil
import pytest
from django.db import connection

from tests.support.services import eventually


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="it needs Linux's prlimit")
def test_a_full_disk_refuses_a_move_clearly_and_the_site_recovers(start_site, new_game):
    if connection.vendor != "sqlite":
        pytest.skip("the limit on file sizes reaches only SQLite's writes")
    site, game = start_site(), new_game(2)
    mover = game.mover
    socket = site.table_socket(game.id, mover)
    move = socket.until()["moves"][0]
    server = psutil.Process(site.process.pid)
    room = server.rlimit(psutil.RLIMIT_FSIZE)

    server.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
    socket.send("move", version=0, move=move)
    assert "could not save" in socket.until("refused", code="unavailable")["message"]
    answer = site.request("POST", "/api/tables", mover, json={"game": "acquire", "seats": 2})
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert site.request("GET", "/healthz").status_code == 503
    assert game.table.version == 0

    server.rlimit(psutil.RLIMIT_FSIZE, room)
    eventually(lambda: site.request("GET", "/healthz").status_code == 200)
    socket.send("move", version=0, move=move)
    socket.until(version=1)
