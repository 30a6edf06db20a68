"""The backup key, and sending each day's backup to the owner's bucket."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bench.stand_ins.bucket import StandInBucket
from fairtable.foundation.mail import gate
from fairtable.hosting.backup import archive, encryption
from fairtable.hosting.offsite import bucket as storage
from fairtable.hosting.offsite import state
from fairtable.hosting.offsite.jobs import (
    ask_for_daily_backup,
    ask_to_send_backup,
    remind_of_the_key,
)
from fairtable.hosting.offsite.models import BackupKey, Bucket
from fairtable.moderation.models import AuditEntry
from tests.support.jobs import run_jobs
from tests.support.results import signed_in

PASSWORD = "a few unrelated words"


@pytest.fixture
def s3():
    with StandInBucket() as server:
        yield server


@pytest.fixture
def owner(new_member):
    return new_member("boss", is_owner=True, password=PASSWORD)


@pytest.fixture
def office(owner):
    return signed_in(owner)


@pytest.fixture
def data_folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    return tmp_path


def make_key(office):
    return office.post("/owner/backups/key/new/", {"password": PASSWORD}).context["key"]


def save(office, s3, **changed):
    return office.post("/owner/backups/bucket/", s3.details | {"password": PASSWORD} | changed)


def pass_hours(clock, hours):
    clock.advance(hours=hours, sweep=False)
    ask_for_daily_backup()
    ask_to_send_backup()
    run_jobs()


def newest_opened_with(key, s3, folder):
    (folder / "fetched").write_bytes(s3.files[max(s3.files)])
    assert encryption.is_encrypted(folder / "fetched")
    with encryption.opened(folder / "fetched", key) as plain, archive.reading(plain) as (file, _):
        return b"".join(map(file.read, file.namelist())).decode()


def test_each_days_backup_goes_locked_and_a_new_key_sends_another(data_folder, clock, office, s3):
    key = make_key(office)
    save(office, s3)
    run_jobs()
    everything = newest_opened_with(key, s3, data_folder)
    assert ("boss" in everything, s3.details["endpoint"] in everything) == (True, True)
    assert key not in everything
    assert AuditEntry.objects.get().moderator.name == "boss"
    counts = []
    for hours in (2, 1, 23):
        pass_hours(clock, hours)
        counts.append(len(s3.files))
    assert counts == [2, 2, 3]
    clock.advance(hours=1, sweep=False)
    new_key = make_key(office)
    run_jobs()
    assert "boss" in newest_opened_with(new_key, s3, data_folder)


def test_pruning_keeps_thirty_days_and_every_other_file(s3):
    bucket, now = Bucket(**s3.details), timezone.now()
    days = [now - timedelta(days=400 + day) for day in range(storage.DAYS_KEPT + 2)]
    own = [f"fairtable/{day:%Y-%m-%d-%H%M%S}-{bucket.series}.zip.age" for day in days]
    others = ["fairtable/2001-01-01-000000-0123abcd.zip.age", "fairtable/notes", "photo.jpg"]
    s3.files = dict.fromkeys(own + others, b"x")
    storage.prune(bucket)
    assert list(s3.files) == own[:-2] + others


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"password": "no"}, "not your current password"),
        ({"key_id": "another"}, "does not accept the access key"),
        ({"key_id": "cl\xe9"}, "only plain letters"),
        ({"name": "other"}, "no bucket with that name"),
        ({"endpoint": "127.0.0.1"}, "Give a whole address"),
        ({"endpoint": "http://127.0.0.1:99999"}, "Give a whole address"),
    ],
)
def test_a_bucket_that_does_not_work_is_not_saved(office, s3, changed, cause):
    make_key(office)
    assert cause in save(office, s3, **changed).text
    assert not state.has_bucket()


def test_the_test_finds_a_key_that_cannot_delete_and_a_server_that_is_gone(office):
    make_key(office)
    with StandInBucket() as s3:
        s3.refusals["DELETE"] = "AccessDenied"
        assert "write and delete files there" in save(office, s3).text
        s3.refusals.clear()
        save(office, s3, endpoint=f"{s3.details['endpoint']}/{s3.details['name']}/")
        save(office, s3, region="eu-west-1")
        assert "/eu-west-1/s3/" in s3.heard[-1]["Authorization"]
        assert "a test file was" in office.post("/owner/backups/bucket/test/", follow=True).text
    assert "Nothing answers" in office.post("/owner/backups/bucket/test/").text


def test_the_machines_own_aws_settings_are_not_used(s3, monkeypatch):
    with StandInBucket() as other:
        for name in ("AWS_ENDPOINT_URL_S3", "AWS_METADATA_ENDPOINT", "AWS_PROXY_URL"):
            monkeypatch.setenv(name, other.details["endpoint"])
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"):
            monkeypatch.setenv(name, "the-machines")
        storage.try_out(Bucket(**s3.details))
    assert (len(s3.heard), other.heard) == (4, [])
    assert not any("the-machines" in str(headers) for headers in s3.heard)


def test_a_failure_is_told_once_a_day_and_tried_again_each_hour(
    data_folder, clock, owner, office, s3
):
    clock.move_to(timezone.now().replace(hour=9) + timedelta(days=1))
    office.post("/owner/backups/key/", {"key": make_key(office)})
    save(office, s3)
    s3.refusals["PUT"] = "QuotaExceeded"
    told = []
    for hours in (0, 1, 23):
        pass_hours(clock, hours)
        told.append(owner.notifications.count())
    assert told == [1, 1, 2]
    assert "QuotaExceeded" in state.faults()[0]
    assert "QuotaExceeded" in office.get("/owner/backups/").text
    s3.refusals.clear()
    pass_hours(clock, 1)
    assert (len(s3.files), state.faults()) == (1, [])
    clock.advance(days=2, sweep=False)
    assert "no backup for over a day" in state.faults()[0]


def test_a_trial_of_a_restored_site_leaves_the_real_bucket_alone(data_folder, office, s3):
    make_key(office)
    save(office, s3)
    gate.hold_unless_at("https://club.example")
    run_jobs()
    assert s3.files == {}
    office.post("/owner/backups/allow-sending/")
    run_jobs()
    assert len(s3.files) == 1


def test_the_owner_is_reminded_weekly_until_they_type_the_key_back(clock, owner, office):
    key, told = make_key(office), []
    assert key not in office.get("/owner/backups/").text + str(BackupKey.objects.values().get())
    for days in (0, 1, 6, 1):
        clock.advance(days=days, sweep=False)
        remind_of_the_key()
        told.append(owner.notifications.count())
    assert told == [0, 1, 1, 2]
    wrong = {"key": encryption.new_key(), "password": PASSWORD}
    for page in ("/owner/backups/key/", "/owner/backups/"):
        assert "This is not the site" in office.post(page, wrong).text
    assert "Confirm that you have it" in office.get("/owner/overview/").text
    office.post("/owner/backups/key/", {"key": f"{key[:30]} {key[30:].lower()}"})
    clock.advance(days=7, sweep=False)
    remind_of_the_key()
    assert owner.notifications.count() == 2
    assert "Confirm that you have it" not in office.get("/owner/overview/").text
