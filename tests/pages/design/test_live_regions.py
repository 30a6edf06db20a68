from collections import OrderedDict
from itertools import count

import pytest
from playwright.sync_api import expect

from fairtable.foundation.news import recent_news
from tests.support.services import eventually

REGION = """<div id="probe" data-live="lobby" data-live-url="/probe/">
  <output>{}</output><input id="first"><input id="second"><input id="tick" type="checkbox">
  <details><summary>More</summary>Hidden</details>
</div>"""


@pytest.mark.slow
def test_a_live_region_leaves_a_member_undisturbed_and_outlasts_a_restart(
    browsers, site, new_member
):
    page, host, drawings = browsers.open("/"), new_member(), count(1)
    page.route(
        "**/probe/",
        lambda route: route.fulfill(body=REGION.format(next(drawings)), content_type="text/html"),
    )
    page.evaluate("html => content.insertAdjacentHTML('afterbegin', html)", REGION.format(0))
    page.dispatch_event("#probe", "htmx:afterSettle")  # on which the page watches its topic
    shown = page.locator("#probe output")

    def open_a_table():
        site.request("POST", "/api/tables", host, json={"game": "acquire", "seats": 2})

    page.fill("#first", "typed earlier")
    page.check("#tick")
    page.click("#probe summary")
    page.mouse.move(0, 0)
    page.fill("#second", "being typed")
    before = shown.inner_text()
    open_a_table()
    expect(shown).not_to_have_text(before)
    expect(page.locator("#first")).to_have_value("typed earlier")
    expect(page.locator("#second")).to_have_value("being typed")
    expect(page.locator("#second")).to_be_focused()
    expect(page.locator("#tick")).to_be_checked()
    expect(page.locator("#probe details")).to_have_attribute("open", "")

    # A pressed pointer holds the update back. A second request shows that the first was answered.
    shown.hover()
    page.mouse.down()
    before = shown.inner_text()
    open_a_table()
    for _ in range(2):
        page.wait_for_event("requestfinished", lambda request: request.url.endswith("/probe/"))
    assert shown.inner_text() == before
    page.mouse.up()
    expect(shown).not_to_have_text(before)

    site.kill()
    site.start()
    open_a_table()
    expect(page.locator("#open-tables .table-card")).to_have_count(3)
    # The browser logs each attempt that it made while the server was down.
    browsers.errors[:] = [error for error in browsers.errors if "ERR_CONNECTION" not in error]


def test_a_page_that_connects_hears_only_of_what_it_may_have_missed(monkeypatch):
    clock = iter([0, 1000, 5000, 6000, 6000, 6000, 40_000, 41_000, 41_000])
    monkeypatch.setattr(recent_news, "_now", lambda: next(clock))
    monkeypatch.setattr(recent_news, "_heard_at", OrderedDict())
    monkeypatch.setattr(recent_news, "_listening_since", None)
    topics = ["lobby", "desk", "chat:lobby"]
    recent_news.start()
    recent_news.note(["desk"])
    recent_news.note(["lobby"])
    assert recent_news.within(500, topics) == []
    assert recent_news.within(2000, topics) == ["lobby"]
    assert recent_news.within(7000, topics) == topics  # older than this process
    recent_news.note(["chat:lobby"])
    assert recent_news.within(30_000, topics) == ["chat:lobby"]
    assert recent_news.within(30_001, topics) == topics  # older than its memory


@pytest.mark.slow
def test_a_table_opened_before_the_page_has_connected_still_shows(browsers, site, new_member):
    page, held = browsers.open("/help/"), []
    page.route("**/js/chunks/*.js", lambda route: held.append(route))
    page.goto("/", wait_until="commit")
    expect(page.locator("#open-tables")).to_be_visible()
    site.request("POST", "/api/tables", new_member(), json={"game": "acquire", "seats": 2})
    eventually(lambda: page.evaluate("true") and held)[0].continue_()
    expect(page.locator("#open-tables .table-card")).to_have_count(1)
