import re

import pytest
from playwright.sync_api import expect

from fairtable.play import actions as play
from fairtable.tournaments.models import Tournament
from fairtable.tournaments.queries.scorecard import Scorecard
from tests.support.browsers import PHONE
from tests.support.tournaments import people


@pytest.mark.slow
def test_a_night_for_fourteen_from_its_announcement_to_its_standings(
    browsers, organiser, new_member
):
    laptop = browsers.open("/tournaments/", organiser)
    laptop.get_by_role("link", name="New tournament").click()
    laptop.get_by_label("Name of the tournament").fill("Thursday night")
    laptop.get_by_label("Rounds", exact=True).fill("2")
    laptop.get_by_role("button", name="Announce it").click()
    expect(laptop.get_by_role("button", name="Start with 0 players")).to_be_disabled()
    night, ann = Tournament.objects.get(), new_member("Ann")

    phone = browsers.open("/", ann, PHONE)
    phone.get_by_role("link", name="Thursday night").click()
    phone.get_by_role("button", name="Enter", exact=True).click()
    expect(phone.get_by_role("heading", name="You are checked in.")).to_be_visible()
    for _ in range(13):
        browsers.site.request("POST", f"/api/tournaments/{night.id}/join", new_member())
    laptop.get_by_role("button", name="Start with 14 players").click()

    for number in (1, 2):
        expect(laptop.locator(f"#round-{number} .round-table")).to_have_count(4)
        phone.wait_for_url(re.compile("/tables/"))
        for table in Scorecard(night).rounds[-1].tables:
            stays = ann if ann in people(table) else people(table)[0]
            for player in set(people(table)) - {stays}:
                play.leave(player, table.row.game_id)
        phone.get_by_role("link", name="See the result").click()
        phone.get_by_role("link", name="Back to the tournament").click()
        if number == 1:
            expect(phone.get_by_text("You are in for the next round.")).to_be_visible()
            laptop.get_by_role("button", name="Seat round 2 now").click()

    expect(phone.get_by_text("Your points: 8.")).to_be_visible()
    expect(laptop.locator(".standings tbody tr")).to_have_count(14)
    expect(laptop.locator("#step-title")).to_contain_text(re.compile("won|share first place"))
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
