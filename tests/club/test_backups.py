"""The backups that the site makes, and the owner's page of them."""

import shutil
import subprocess
from datetime import timedelta
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import httpx
import psutil
import pytest
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Member
from bench.mail_server import part_of
from fairtable.foundation.mail import gate
from fairtable.hosting import startup
from fairtable.hosting.backup import archive, encryption, rows, stored
from fairtable.hosting.offsite.jobs import ask_for_daily_backup
from fairtable.moderation.models import AuditEntry
from tests.club.conftest import PASSWORD
from tests.hosting.shell import in_another_thread, site_folder
from tests.notifications.telling import DELAY, wait
from tests.support.jobs import run_jobs
from tests.support.services import eventually, needs
from tests.support.site import session_cookie

KEY = encryption.new_key()


@pytest.fixture
def data_folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    return tmp_path


def ask(office, **typed):
    return office.post("/owner/backups/", {"password": PASSWORD, "key": KEY} | typed)


def download(office, **typed):
    async def body_of(answer):
        return b"".join([chunk async for chunk in answer.streaming_content])

    answer = ask(office, **typed)
    return in_another_thread(lambda: async_to_sync(body_of)(answer))


def test_a_backup_is_made_each_day_and_old_ones_go(data_folder, owner, clock, settings):
    settings.BACKUPS_KEPT = 2
    (data_folder / "backups").mkdir()
    (mine := data_folder / "backups/mine.zip").touch()
    began, counts = timezone.now(), []
    for hours in (0, 2, 2, 22, 24):
        clock.advance(hours=hours, sweep=False)
        ask_for_daily_backup()
        run_jobs()
        counts.append(len(stored.backups()))
    assert counts == [0, 1, 1, 2, 2]
    assert [(each.made_at - began) / timedelta(hours=1) for each in stored.backups()] == [50, 26]
    assert mine.exists()


def test_an_upgrade_begins_with_a_backup_and_stops_without_one(data_folder, owner, settings):
    last = ("conversations", "0001_initial")
    call_command("migrate", last[0], "zero", verbosity=0)
    (data_folder / "backups").touch()  # a file where the folder should be
    try:
        with pytest.raises(CommandError, match="was not upgraded"):
            startup.migrate()
        assert not MigrationRecorder.Migration.objects.filter(app=last[0]).exists()
    finally:
        (data_folder / "backups").unlink()
        startup.migrate()
    startup.migrate()
    [backup] = stored.backups(stored.Occasion.UPGRADE)
    with backup.path.open("rb") as file, archive.reading(file) as (_zip, manifest):
        assert (last in manifest.migrations, manifest.tables["accounts_member"].rows) == (False, 1)
    assert manifest.secret_key not in (None, settings.SECRET_KEY)  # for going back


def test_a_download_asks_for_the_password_and_the_key_each_time(data_folder, office):
    assert "not your current password" in ask(office, password="no").text
    assert "not a whole backup key" in ask(office, key=KEY[:-1]).text
    assert "no longer kept" in ask(office, backup="../secret-key").text
    assert not AuditEntry.objects.exists()


def test_a_download_opens_with_age_and_is_in_the_audit_log(data_folder, office):
    key = office.post("/owner/backups/key/new/", {"password": PASSWORD}).context["key"]
    (data_folder / "key").write_text(key)
    locked = download(office, key=f" {key.lower()} ")
    assert b"tables/" not in locked
    command = [needs("age"), "--decrypt", "--identity", data_folder / "key"]
    saved = ZipFile(BytesIO(subprocess.check_output(command, input=locked)))
    assert b"boss" in saved.read("tables/accounts_member.jsonl")
    assert AuditEntry.objects.get().moderator.name == "boss"
    assert "Downloaded a backup" in office.get(reverse("audit_log")).text


def test_a_machine_that_cannot_encrypt_gives_no_download(data_folder, office, monkeypatch):
    monkeypatch.setattr(encryption, "pyrage", None)
    assert "fairtable backup" in ask(office).text
    assert stored.backups() == []


def test_the_owners_opponents_see_a_download_where_it_gives_something_away(
    data_folder, office, owner, new_member, new_game
):
    rival = new_member()
    games = [new_game([owner, rival], game=key) for key in ("acquire", "backgammon", "reversi")]
    games.append(new_game(2))
    download(office)
    told = [any("boss downloaded a backup" in line for line in game.log()) for game in games]
    assert told == [True, True, False, False]


@pytest.fixture
def disk(monkeypatch):
    usage = SimpleNamespace(free=10 * archive.KEPT_FREE)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    return usage


def test_a_backup_stops_before_it_takes_the_databases_room(data_folder, owner, disk, monkeypatch):
    first, dump = stored.make(stored.Occasion.DOWNLOAD), rows.dump
    disk.free = archive.KEPT_FREE + first.size - 1
    with pytest.raises(archive.NoRoom):
        stored.make(stored.Occasion.DAILY)

    def fill_the_disk(kept):
        disk.free = archive.KEPT_FREE - 1
        return dump(kept)

    disk.free += 1
    monkeypatch.setattr(rows, "dump", fill_the_disk)
    with pytest.raises(archive.NoRoom):
        stored.make(stored.Occasion.DAILY)
    assert list(stored.folder().iterdir()) == [first.path]


@pytest.mark.parametrize("cause", ["nearly full", "Health page says why"])
def test_the_owner_is_mailed_once_a_day_while_backups_fail(
    data_folder, office, owner, smtp, disk, clock, cause
):
    Member.objects.filter(pk=owner.pk).update(email="boss@club.example", is_email_confirmed=True)
    if cause == "nearly full":
        disk.free = archive.KEPT_FREE - 1
    else:
        stored.folder().touch()  # a file where the folder should be
    clock.move_to(timezone.now().replace(hour=9) + timedelta(days=1))
    counts = []
    for hours in (0, 1, 1, 22):
        clock.advance(hours=hours, sweep=False)
        ask_for_daily_backup()
        run_jobs()
        wait(clock, seconds=DELAY)
        owner.notifications.update(is_read=True)
        counts.append(len(smtp.mails))
    assert counts == [1, 1, 1, 2]
    assert cause in " ".join(part_of(smtp.mails[0]).split())
    assert "daily backup" in office.get("/owner/health/").text


@pytest.mark.slow
def test_a_large_download_waits_for_a_slow_browser_and_ends_with_it(start_site, owner, settings):
    size = 200 * 2**20
    with site_folder() as folder:
        (folder / "data/backups").mkdir()
        name = "2026-01-01-000000-download.zip"
        with (folder / "data/backups" / name).open("wb") as file:
            file.truncate(size)
        shutil.copy(settings.SECRET_KEY_FILE, folder / "data")
        site = start_site(FAIRTABLE_DATA_DIR=str(folder / "data"))
        server = psutil.Process(site.process.pid)

        def is_reading():
            return any(each.path.endswith(name) for each in server.open_files())

        cookies = {"sessionid": session_cookie(owner)}
        with httpx.Client(base_url=site.url, cookies=cookies, trust_env=False, timeout=60) as http:
            http.get("/owner/backups/")
            typed = {"password": PASSWORD, "key": KEY, "backup": name}
            typed["csrfmiddlewaretoken"] = http.cookies["csrftoken"]
            before = server.memory_info().rss
            with http.stream("POST", "/owner/backups/", data=typed) as stalled:
                with http.stream("POST", "/owner/backups/", data=typed) as overtaking:
                    assert sum(map(len, overtaking.iter_bytes())) > size
                assert stalled.status_code == 200
                assert is_reading()
                assert server.memory_info().rss - before < size / 2
            eventually(lambda: not is_reading())
        site.kill()
        assert "Traceback" not in site.output


@pytest.mark.slow
def test_the_owner_of_a_restored_site_lets_it_send_and_downloads_twice(browsers, owner):
    gate.hold_unless_at("https://club.example")
    page = browsers.open("/owner/backups/", owner)
    key = KEY
    page.get_by_label("Backup key", exact=True).fill(key)
    page.get_by_label("Current password").fill(PASSWORD)
    for _time in range(2):
        with page.expect_download() as downloading:
            page.get_by_role("button", name="Download").click()
        assert downloading.value.suggested_filename.endswith("-download.zip.age")
        with (
            encryption.opened(downloading.value.path(), key) as file,
            archive.reading(file) as read,
        ):
            assert read[1].tables["accounts_member"].rows == 1

    page.get_by_role("button", name="Start sending").click()
    page.get_by_role("dialog").get_by_role("button").last.click()
    expect(page.get_by_text("from now on")).to_be_visible()
    assert not gate.is_held()
