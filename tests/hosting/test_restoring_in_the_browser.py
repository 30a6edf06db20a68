"""A new site's first page restores a backup, while the site runs."""

import os
import random
import re
import shutil
from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone
from playwright.sync_api import expect

from accounts.joining import owner_link
from accounts.models import Member
from bench.stand_ins.bucket import StandInBucket
from fairtable.foundation.web.site_address import public_url
from fairtable.hosting.backup import encryption, making
from fairtable.hosting.offsite.arrival import Arrival, Progress
from fairtable.play.moving import uptime
from tests.hosting.shell import in_another_thread, site_folder
from tests.support.browsers import Browsers
from tests.support.services import eventually
from tests.support.site import ROOT

PASSWORD = "a few unrelated words"
BUCKET_LABELS = {
    "endpoint": "Endpoint",
    "name": "Name of the bucket",
    "key_id": "Access key ID",
    "secret": "Secret access key",
}


@pytest.fixture
def link(db, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    return owner_link().removeprefix(public_url()) + "restore/"


def send_piece(client, link, piece=b"x", offset=0, size=1):
    address = f"{link}piece/?offset={offset}&size={size}"
    return client.post(address, piece, "application/octet-stream")


def test_only_the_links_holder_restores_and_only_an_empty_site(link, client, new_member, tmp_path):
    guess = "/accounts/owner/0123/restore/"
    assert [client.get(guess + page).status_code for page in ("", "bucket/")] == [404, 404]
    assert send_piece(client, guess).status_code == 404
    assert client.get(link).status_code == 200
    new_member()
    assert "This site has members" in client.post(link, {"key": ""}).text
    assert send_piece(client, link).status_code == 404
    assert not (tmp_path / "arriving").exists()


def test_a_file_must_fit_on_the_disk_and_its_pieces_in_the_file(link, client):
    assert "this backup needs" in send_piece(client, link, size=2**50).json()["message"]
    assert send_piece(client, link, offset=1).json()["code"] == "bad_piece"
    assert "Choose the backup" in client.post(link, {"key": ""}).text


def test_a_restore_that_a_crash_cut_short_can_be_begun_again(link, client):
    send_piece(client, link)
    Arrival(link.split("/")[3])._note(Progress("restoring", 40))
    assert "stopped before it had finished" in client.get(link).text
    assert send_piece(client, link).status_code == 200


def test_a_file_that_is_no_backup_changes_nothing(link, client):
    send_piece(client, link)
    client.post(link, {"key": ""})
    eventually(lambda: client.get(f"{link}progress/").json()["step"] is None)
    assert "is not a Fairtable backup" in client.get(link).text


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def fill_in_the_bucket(page, s3):
    for field, label in BUCKET_LABELS.items():
        page.get_by_label(label).fill(s3.details[field])


def first_page_of(site, chromium):
    browsers = Browsers(chromium, site)
    page = browsers.open(re.search(r"one-use link: (\S+)", site.output)[1])
    press(page, "Restore a backup", "link")
    return browsers, page


def lose_the_database():
    in_another_thread(lambda: call_command("flush", interactive=False, verbosity=0))


@pytest.mark.slow
def test_a_lost_server_comes_back_from_the_bucket(start_site, chromium, new_member, settings):
    owner = new_member("boss", is_owner=True, password=PASSWORD)
    picture = random.Random(1).randbytes(9 * 2**20)  # more than one request carries
    with StandInBucket() as s3:
        with site_folder() as folder:
            (folder / "data/uploads").mkdir()
            (folder / "data/uploads/large").write_bytes(picture)
            shutil.copy(settings.SECRET_KEY_FILE, folder / "data")
            old = start_site(FAIRTABLE_DATA_DIR=str(folder / "data"))
            browsers = Browsers(chromium, old)
            page = browsers.open("/owner/backups/", owner)
            press(page, "Make a key", "link")
            page.get_by_label("Current password").fill(PASSWORD)
            press(page, "Make the key")
            with page.expect_download() as saving:
                press(page, "Save as a file", "link")
            key = saving.value.path().read_text().strip()
            press(page, "I have kept it", "link")
            page.get_by_label("Backup key").fill(key)
            press(page, "Confirm")
            press(page, "Set up a bucket", "link")
            fill_in_the_bucket(page, s3)
            page.get_by_label("Current password").fill(PASSWORD)
            press(page, "Test and save")
            eventually(lambda: any(name.endswith(".age") for name in list(s3.files)))
            assert browsers.errors == []
            browsers.close()
            old.kill()
        assert not folder.exists()
        lose_the_database()

        with site_folder() as folder:
            new = start_site(FAIRTABLE_DATA_DIR=str(folder / "data"))
            browsers, page = first_page_of(new, chromium)
            press(page, "fetch it from your bucket", "link")
            fill_in_the_bucket(page, s3)
            press(page, "Find the backups")
            page.get_by_label("Backup key").fill(encryption.new_key())
            press(page, "Restore")
            expect(page.get_by_text("opens only with the key")).to_be_visible()
            page.get_by_label("Backup key").fill(key)
            press(page, "Restore")
            press(page, "Sign in as the owner", "link")
            page.get_by_label("Name or email").fill("boss")
            page.get_by_label("Password").fill(PASSWORD)
            press(page, "Sign in")
            expect(page.get_by_text(s3.details["name"])).to_be_visible()
            assert (folder / "data/uploads/large").read_bytes() == picture
            assert browsers.errors == []
            browsers.close()
            new.kill()


@pytest.mark.slow
def test_a_game_in_an_uploaded_backup_has_lost_no_time(
    start_site, chromium, new_game, settings, tmp_path
):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    settings.MEDIA_ROOT.mkdir()
    (settings.MEDIA_ROOT / "large").write_bytes(os.urandom(3 * 2**20))
    with time_machine.travel(timezone.now() - timedelta(hours=20), tick=False):
        uptime.beat()
        game = new_game(2)
        clocks = [seat["clock_ms"] for seat in game.view()["seats"]]
        in_another_thread(lambda: making.make(tmp_path / "club.zip"))
    lose_the_database()
    with site_folder() as folder:
        site = start_site(FAIRTABLE_DATA_DIR=str(folder / "data"))
        browsers, page = first_page_of(site, chromium)
        page.get_by_label("The backup's file").set_input_files(tmp_path / "club.zip")
        press(page, "Restore")
        expect(page.get_by_text("The site is back")).to_be_visible()
        view = site.request("GET", f"/api/tables/{game.id}").json()
        assert [seat["clock_ms"] for seat in view["seats"]] == pytest.approx(clocks, abs=20_000)
        assert view["rated"] is False
        assert browsers.errors == []
        browsers.close()
        site.kill()


@pytest.mark.slow
def test_an_earlier_releases_backup_is_migrated_while_the_site_runs(start_site, chromium):
    with site_folder() as folder:
        site = start_site(FAIRTABLE_DATA_DIR=str(folder / "data"))
        browsers, page = first_page_of(site, chromium)
        page.get_by_label("The backup's file").set_input_files(
            ROOT / "tests/release/fixture/6e0e4ef/backup.zip"
        )
        press(page, "Restore")
        expect(page.get_by_text("The site is back")).to_be_visible(timeout=120_000)
        member = Member.objects.get(is_owner=True)
        assert site.request("GET", "/api/me/tables", member).status_code == 200
        browsers.close()
        site.kill()
