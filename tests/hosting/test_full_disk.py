import sqlite3
import subprocess
from contextlib import closing
from zipfile import ZipFile

import psutil
import pytest
from django.db import connection

from bench import services
from tests.hosting.shell import fairtable, only_line
from tests.release import FIXTURE, RELEASES
from tests.support.services import eventually, needs


def with_room_for(size, environment, *arguments):
    """No file that the command writes may grow past that many bytes."""
    command = [needs("prlimit"), f"--fsize={size}", *services.FAIRTABLE, *arguments]
    environment = environment | {"PYTHONDONTWRITEBYTECODE": "1"}  # or it would be cut short too
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)


def schema_of(folder):
    with closing(sqlite3.connect(folder / "data/fairtable.sqlite3")) as database:
        return database.execute("SELECT name, sql FROM sqlite_master ORDER BY name").fetchall()


def test_a_secret_key_is_whole_or_absent_and_a_damaged_one_is_refused(folder):
    environment, key = services.site_environment(folder), folder / "data/secret-key"
    assert "FAIRTABLE_DATA_DIR" in only_line(with_room_for(10, environment, "check"))
    assert [path.name for path in key.parent.glob("*secret-key*") if path.suffix != ".lock"] == []
    for damaged in (b"0123456789", b"\0" * 64, b"\xff" * 64):
        key.write_bytes(damaged)
        assert "secret-key is damaged" in only_line(fairtable(environment, "check"))


@pytest.mark.very_slow
@pytest.mark.parametrize("is_upgrade", [False, True], ids=["first start", "upgrade"])
def test_a_migration_on_a_full_disk_changes_nothing_and_works_once_there_is_room(
    folder, is_upgrade
):
    environment = services.site_environment(folder, FAIRTABLE_BACKUPS_KEPT="0")
    if is_upgrade:
        ZipFile(FIXTURE / RELEASES[0] / "data.zip").extractall(folder / "data")
    assert fairtable(environment, "check").returncode == 0  # this writes the secret key
    before = schema_of(folder)
    line = only_line(with_room_for(300_000, environment, "adduser", "newcomer"))
    assert "disk" in line
    assert schema_of(folder) == before
    assert fairtable(environment, "adduser", "newcomer").returncode == 0
    if not is_upgrade:  # by now the two sites are alike
        for command in (["adduser", "another"], ["resetlink", "newcomer"], ["clearsessions"]):
            assert "disk" in only_line(with_room_for(0, environment, *command))


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="it needs Linux's prlimit")
@pytest.mark.slow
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
