"""The server sends only what differs from its last drawing, whatever a page has fetched since."""

import pytest
from playwright.sync_api import expect

from tests.support.tournaments import Contest

NOTE_THE_LINE = """addEventListener("htmx:afterSwap", () => {
  window.wasShown ||= Boolean(document.getElementById("fleeting"));
})"""


def say(page, text):
    page.fill("#chat-text", text)
    page.press("#chat-text", "Enter")
    expect(page.locator("#chat-text")).to_have_value("")


@pytest.mark.slow
def test_a_change_that_was_fetched_and_then_undone_leaves_the_page(browsers, new_member):
    player = new_member()
    night = Contest(new_member(is_moderator=True), [player])
    page = browsers.open(night.tournament.get_absolute_url(), player)
    say(browsers.open(page.url, night.organiser), "Welcome")
    expect(page.locator(".chat-line")).to_contain_text("Welcome")

    # As if the line were hidden at once: the answer has it, and no drawing ever does.
    lines = page.locator("#chat-lines").evaluate("lines => lines.outerHTML")
    answer = lines.replace("</ol>", '<li id="fleeting">Oops</li></ol>')
    address = page.get_attribute("#chat-form", "hx-post")
    page.route(f"**{address}", lambda route: route.fulfill(body=answer, content_type="text/html"))
    page.evaluate(NOTE_THE_LINE)
    say(page, "Oops")
    assert page.evaluate("window.wasShown")
    expect(page.locator("#fleeting")).to_have_count(0)
