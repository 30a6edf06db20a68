"""What `fairtable doctor` and the Health page find."""

import runpy
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.utils import timezone

from fairtable.hosting.checks import examining
from fairtable.hosting.checks.examining import Level
from fairtable.hosting.checks.visiting import Visit
from fairtable.settings import environment
from tests.support.results import signed_in


@pytest.fixture(autouse=True)
def _own_folder(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path


def test_a_new_site_on_a_laptop_has_notes_but_no_fault(capsys):
    call_command("doctor")
    lines = [line.split()[:2] for line in capsys.readouterr().out.splitlines() if line[0] != " "]
    subjects = ["Address", "Certificate", "Proxy", "Mail", "Disk", "Clock", "Backups"]
    assert [subject for _level, subject in lines] == subjects
    assert {level for level, _subject in lines} == {"OK", "Note"}


def test_a_full_disk_and_a_late_backup_are_faults(capsys, monkeypatch, new_member):
    member = new_member()
    member.joined_at -= timedelta(days=2)
    member.save()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))
    with pytest.raises(SystemExit, match="1"):
        call_command("doctor")
    faults = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Fault")]
    assert [line.split()[1] for line in faults] == ["Disk", "Backups"]


@pytest.mark.parametrize(
    ("trusted", "forwarded", "words"),
    [
        (1, "192.0.2.1", "It passes on"),
        (1, "", "does not pass on"),
        (0, "192.0.2.1", "FAIRTABLE_PROXIES is 0, but this visit came through 1"),
        (0, "", "reach the site directly"),
    ],
)
def test_the_health_page_judges_the_proxy_by_the_owners_own_visit(
    settings, new_member, trusted, forwarded, words
):
    settings.FAIRTABLE_URL, settings.TRUSTED_PROXIES = "http://testserver", trusted
    office = signed_in(new_member(is_owner=True))
    page = office.get("/owner/health/", headers={"X-Forwarded-For": forwarded}).text
    assert words in page
    assert "http://testserver leads to this site" in page


@pytest.mark.parametrize(("days", "level"), [(15, Level.WELL), (13, Level.FAULT)])
def test_a_proxys_certificate_is_a_fault_in_its_last_two_weeks(settings, days, level):
    settings.FAIRTABLE_URL = "https://club.example"
    visit = Visit(1, certificate_ends_at=timezone.now() + timedelta(days))
    assert examining.certificate(visit).level is level


@pytest.mark.parametrize(
    ("name", "value"), [("FAIRTABLE_PROXIES", "1"), ("FAIRTABLE_URL", "https://other.example")]
)
def test_a_setting_that_contradicts_the_domain_stops_the_start(monkeypatch, name, value):
    monkeypatch.setenv("FAIRTABLE_SERVED_AT", "https://club.example:443")
    found = runpy.run_path(environment.__file__)
    assert (found["FAIRTABLE_URL"], found["TRUSTED_PROXIES"]) == ("https://club.example", 0)
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*--domain"):
        runpy.run_path(environment.__file__)
