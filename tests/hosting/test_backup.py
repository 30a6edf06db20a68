import json
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from hypothesis import given
from hypothesis import strategies as st

from accounts.actions import set_avatar
from accounts.models import Member
from bench import services
from fairtable.foundation.web.site_address import public_url
from fairtable.hosting.backup import archive, making, restoring, rows
from fairtable.hosting.backup.archive import BackupError
from fairtable.moderation.actions.sanctioning import ban
from fairtable.tables.models import Move, Table
from tests.accounts.people import upload_of
from tests.hosting.inputs import fuzz, json_values
from tests.hosting.shell import fairtable, in_another_thread, only_line
from tests.support.services import needs
from tests.support.site import call, session_cookie, socket_to, token_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


def contents(path):
    """Whatever the database, and however it spells JSON."""

    def plain(value):
        is_json = isinstance(value, str) and value.startswith(("{", "["))
        return json.loads(value) if is_json else value

    with ZipFile(path) as file:
        return {
            name: sorted(
                json.dumps([*map(plain, json.loads(line))], sort_keys=True)
                for line in file.open(name)
            )
            if name.startswith("tables/")
            else file.read(name)
            for name in file.namelist()
            if name != archive.MANIFEST
        }


def repack(source, target, changes):
    """A file with a sound checksum around whatever contents."""
    with ZipFile(source) as old, archive.writing(target) as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if data is not None:
                new.writestr(name, data)


@pytest.fixture
def small_backup(new_member, tmp_path):
    """Of one member. The site is then empty again."""
    new_member()
    making.make(tmp_path / "small.zip")
    Member.objects.all().delete()
    return tmp_path / "small.zip"


@pytest.mark.slow
def test_a_club_moves_to_postgresql_in_the_middle_of_a_game(new_game, new_member, clock, folder):
    needs("initdb")
    clock.jump(hours=-1, microseconds=123_456)
    new_game(2, game="reversi").play_to_the_end()
    ban(new_member(), "Cheating\u2028at «cards» \U0001f0a1", 3)
    game = new_game(2)
    game.finish_turn()
    mover = game.mover
    set_avatar(mover, upload_of())
    token, cookie = token_of(mover), session_cookie(mover)
    clock.advance(seconds=1, sweep=False)
    before = game.view(mover)
    clock.jump(minutes=1)
    making.make(folder / "old.zip", may_be_stopped=True)
    assert (folder / "old.zip").stat().st_mode & 0o077 == 0

    with services.Postgres(folder) as postgres:
        site = services.site_environment(
            folder, DATABASE_URL=postgres.url, DJANGO_SETTINGS_MODULE="tests.hosting.uncompressed"
        )
        restored = fairtable(site, "restore", folder / "old.zip")
        assert restored.returncode == 0, restored.stderr
        assert fairtable(site, "backup", folder / "new.zip").returncode == 0
        assert contents(folder / "new.zip") == contents(folder / "old.zip") | {
            "tables/mail_restoredfrom.jsonl": [json.dumps([public_url(), 1])]
        }

        with services.Web(folder, site) as web:
            signed_in = {"Cookie": f"sessionid={cookie}"}
            assert call(web, "GET", "/api/me/tables", headers=signed_in).status_code == 401
            view = call(web, "GET", f"/api/tables/{game.id}", token).json()
            assert (view["you"], view["game"]) == (before["you"], before["game"])
            assert view["seats"][view["you"]]["clock_ms"] > 0  # the hour went back to the clocks
            assert call(web, "GET", Member.objects.get(pk=mover.pk).avatar_url).status_code == 200

            client = socket_to(web, f"/ws/tables/{game.id}/?moves=1", token)
            move = client.until()["moves"][0]
            postgres.stop()
            postgres.start()
            client.send("move", version=view["version"], move=move)
            client.until(version=view["version"] + 1)  # not refused for a stale connection
            client.close()


def test_a_backup_is_of_one_moment_and_holds_up_no_move(new_game, tmp_path, monkeypatch):
    game, dump = new_game(2), rows.dump

    def move_then_dump(kept):
        if kept.model._meta.db_table.startswith("matches_"):
            in_another_thread(game.move)
        return dump(kept)

    monkeypatch.setattr(rows, "dump", move_then_dump)
    manifest = making.make(tmp_path / "backup.zip")
    assert Move.objects.count() == Table.objects.get().version >= 3
    assert manifest.tables["matches_move"].rows == 0


def test_a_backup_from_an_older_release_is_migrated(new_member, tmp_path):
    joined = datetime(2020, 2, 29, 1, 2, 3, 456789, UTC)
    Member.objects.filter(pk=new_member().pk).update(last_login=joined)
    MigrationExecutor(connection).migrate([("mfa", "0001_initial")])
    try:
        making.make(tmp_path / "older.zip")
    finally:
        call_command("migrate", verbosity=0)
    Member.objects.all().delete()
    restoring.restore(tmp_path / "older.zip")
    executor = MigrationExecutor(connection)
    assert executor.migration_plan(executor.loader.graph.leaf_nodes()) == []
    assert Member.objects.get().last_login == joined
    assert new_member().pk > Member.objects.earliest("pk").pk


def test_a_site_with_data_is_not_overwritten(small_backup, new_member):
    new_member("newcomer")
    with pytest.raises(BackupError, match="has data"):
        restoring.restore(small_backup)
    assert Member.objects.get().name == "newcomer"


def test_a_backup_replaces_only_an_earlier_backup(small_backup, tmp_path):
    making.make(small_backup)
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(BackupError, match="left alone"):
        making.make(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.slow
def test_a_damaged_file_is_one_line_at_the_shell(small_backup, folder):
    small_backup.write_bytes(small_backup.read_bytes()[:-100])
    line = only_line(fairtable(services.site_environment(folder), "restore", small_backup))
    assert "damaged" in line


@fuzz(60)
@given(data=st.data())
def test_any_changed_byte_and_any_cut_is_noticed(small_backup, tmp_path, data):
    damaged = bytearray(small_backup.read_bytes())
    place = data.draw(st.integers(0, len(damaged) - 1))
    if data.draw(st.booleans()):
        del damaged[place:]
    else:
        damaged[place] ^= data.draw(st.integers(1, 255))
    (tmp_path / "damaged.zip").write_bytes(damaged)
    with pytest.raises(BackupError, match="damaged"):
        restoring.restore(tmp_path / "damaged.zip")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"uploads/../secret-key": b"mine"}, "plain path"),
        ({"uploads//tmp/outside": b"mine"}, "plain path"),
        ({"manifest.json": b'{"format": 2}'}, "newer release"),
        ({"manifest.json": b"[" * 100_000}, "manifest"),
        ({"tables/matches_move.jsonl": None}, "missing"),
        ({"tables/accounts_member.jsonl": b"", "uploads/a.webp": b""}, "number of rows"),
    ],
)
def test_a_file_with_a_sound_checksum_is_still_checked(small_backup, tmp_path, changes, reason):
    repack(small_backup, tmp_path / "odd.zip", changes)
    with pytest.raises(BackupError, match=reason):
        restoring.restore(tmp_path / "odd.zip")
    assert not Member.objects.exists()
    assert not Path(settings.MEDIA_ROOT).exists()


@fuzz(12)
@given(data=st.data(), value=json_values, in_manifest=st.booleans())
def test_any_value_in_a_backup_is_restored_or_refused(
    small_backup, tmp_path, data, value, in_manifest
):
    name = archive.MANIFEST if in_manifest else archive.rows_name("accounts_member")
    with ZipFile(small_backup) as file:
        parsed = json.loads(file.read(name))
    parsed[data.draw(st.sampled_from([*parsed] if in_manifest else range(len(parsed))))] = value
    repack(small_backup, tmp_path / "odd.zip", {name: json.dumps(parsed)})
    try:
        restoring.restore(tmp_path / "odd.zip")
    except BackupError:
        assert not Member.objects.exists()
    else:
        assert Member.objects.all().delete()[0] == 1
