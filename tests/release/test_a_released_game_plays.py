"""The game that a release's `fairtable newgame` wrote still installs, and plays in a browser."""

import subprocess
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from bench.services import FAIRTABLE, Web
from tests.games.installing import install
from tests.release import FIXTURE
from tests.support.browsers import Browsers
from tests.support.site import call, site_environment, token_of


@pytest.mark.slow
@pytest.mark.parametrize("package", sorted(FIXTURE.glob("*/newgame.zip")))
def test_it_passes_its_checks_and_is_played_to_the_end_in_french(
    transactional_db, package, tmp_path, new_member, chromium
):
    with ZipFile(package) as files:
        files.extractall(tmp_path)
    install(tmp_path, "matches", "fairtable_matches.rules:Rules")
    environment = site_environment(PYTHONPATH=str(tmp_path))
    subprocess.run([*FAIRTABLE, "checkgame", "matches"], env=environment, check=True)
    member = new_member()
    with Web(tmp_path, environment) as site:
        wanted = {"game": "matches", "seats": 2}
        table = call(site, "POST", "/api/tables", token_of(member), json=wanted).json()["id"]
        for step in ("bots", "start"):
            call(site, "POST", f"/api/tables/{table}/{step}", token_of(member)).raise_for_status()
        browsers = Browsers(chromium, site)
        page = browsers.open(f"/tables/{table}/", member, locale="fr")
        move, over = ".plain-move[aria-disabled=false]", "#sentence:has-text('terminée')"
        while page.locator(f"{move}, {over}").first.get_attribute("id") != "sentence":
            page.locator(move).first.press("Enter")
        expect(page.locator("#log")).to_contain_text(f"{member.name} prend 1 allumette.")
        browsers.close()
    assert browsers.errors == []
