"""A button does what its page said, or nothing."""

from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts import actions as accounts
from accounts.actions import change
from accounts.queries import site_settings
from fairtable.moderation.word_list import current, set_words
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.bugs.models import Status
from fairtable.talk.friends import actions as friends
from fairtable.talk.friends.queries import friend_ids, requests_from, requests_to
from tests.support.results import signed_in

CHANGED = "This had changed since the page was opened"


class Tab(HTMLParser):
    """A page that stays as it was drawn."""

    def __init__(self, member, path):
        super().__init__()
        self.browser, self.path, self.buttons, self._action = signed_in(member), path, {}, None
        self._fields_by_form = {}
        self.feed(self.browser.get(path).text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "form":
            self._form, self._fields = found.get("action", self.path), {}
            self._fields_by_form[found.get("id")] = self._fields
        elif tag == "input" and found.get("type") == "hidden":
            self._fields[found["name"]] = found["value"]
        elif tag == "button" and hasattr(self, "_form"):
            self._action = found.get("formaction", self._form)
            self._sent = self._fields_by_form.get(found.get("form", ""), self._fields)

    def handle_data(self, text):
        if self._action and text.strip():
            self.buttons[text.strip()], self._action = (self._action, self._sent), None

    def press(self, label, **typed):
        action, fields = self.buttons[label]
        headers = {"Referer": self.path}
        return self.browser.post(action, fields | typed, follow=True, headers=headers).text


@pytest.fixture
def north(new_member):
    return new_member("north", is_owner=True)


@pytest.fixture
def east(new_member):
    return new_member("east")


def test_taking_back_or_declining_a_request_never_ends_a_friendship(north, east):
    friends.befriend(north, east)
    tabs = {
        "Take back the friend request": Tab(north, east.get_absolute_url()),
        "Take back the request": Tab(north, "/friends/"),
        "Decline": Tab(east, "/friends/"),
    }
    friends.befriend(east, north)
    for label, tab in tabs.items():
        assert "has become your friend since" in tab.press(label)
    assert friend_ids(north) == [east.pk]


def test_accepting_a_request_that_was_taken_back_asks_nobody(north, east):
    friends.befriend(north, east)
    tab = Tab(east, north.get_absolute_url())
    friends.unfriend(north, east)
    assert "no longer open" in tab.press("Accept the friend request")
    assert requests_from(east) == []


def test_a_current_button_and_a_form_with_no_new_field_still_work(north, east):
    friends.befriend(north, east)
    Tab(north, "/friends/").press("Take back the request")
    assert requests_to(east) == []
    friends.befriend(north, east)
    Tab(east, "/friends/").press("Accept")
    assert friend_ids(north) == [east.pk]
    signed_in(north).post(reverse("unfriend", args=[east.pk]))
    assert friend_ids(north) == []


def test_marking_all_as_read_leaves_what_came_later(north, east, new_member):
    friends.befriend(east, north)
    tab = Tab(north, "/notifications/")
    friends.befriend(late := new_member("late"), north)
    tab.press("Mark all as read")
    assert north.notifications.get(is_read=False).sender == late


def test_a_note_does_not_reopen_a_bug_that_was_fixed_meanwhile(north):
    bug = bugs.report(north, "A title", "It broke.")
    tab = Tab(north, bug.get_absolute_url())
    bugs.set_status(north, bug, Status.FIXED)
    page = tab.press("Set the status", status="confirmed", text="My own words")
    bug.refresh_from_db()
    assert (CHANGED in page, "My own words" in page, bug.status) == (True, True, Status.FIXED)


def test_a_second_tab_does_not_grant_a_second_year(north, east):
    accounts.change_site(donation_url="https://club.example/give")
    first, second = (Tab(north, reverse("owner_member", args=[east.pk])) for _ in range(2))
    pages = [tab.press("Make a supporter", days=366) for tab in (first, second)]
    assert [CHANGED in page for page in pages] == [False, True]
    east.refresh_from_db()
    assert east.supporter_until < east.joined_at + timedelta(days=367)


def test_an_old_tab_does_not_undo_the_owners_later_changes(north):
    site, word_list = Tab(north, "/owner/"), Tab(north, reverse("word_list"))
    assert CHANGED not in Tab(north, "/owner/").press("Save", name="Chess Club", sign_up="closed")
    set_words(north, "cad", "")
    assert CHANGED in site.press("Save", name="Fairtable", sign_up="open")
    assert CHANGED in word_list.press("Save", always="", aimed="")
    assert (site_settings().sign_up, set(current()[0])) == ("closed", {"cad"})
    assert CHANGED not in Tab(north, reverse("word_list")).press("Save", always="", aimed="")


def test_an_old_tab_does_not_delete_a_newer_picture(north):
    change(north, avatar="avatars/old.webp")
    tab = Tab(north, "/settings/picture/")
    change(north, avatar="avatars/new.webp")
    assert CHANGED in tab.press("Delete my picture")
    assert "is deleted" in Tab(north, "/settings/picture/").press("Delete my picture")


@pytest.mark.slow
def test_what_a_browser_catches_before_the_server(browsers, north, east, tmp_path):
    page = browsers.open(east.get_absolute_url(), north)
    # The second half of a double click, on the page that the first half has loaded.
    page.get_by_role("button", name="Add as a friend").click()
    take_back = page.get_by_role("button", name="Take back the friend request")
    is_sent = """button => button.dispatchEvent(
      new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true }))"""
    expect(take_back).to_be_visible()
    page.wait_for_load_state()
    assert not take_back.evaluate(is_sent)

    page.goto("/settings/picture/")
    huge, small = tmp_path / "huge.png", tmp_path / "small.png"
    huge.write_bytes(bytes(8 * 2**20 + 1))
    small.write_bytes(b"small")
    page.get_by_label("New picture").set_input_files(huge)
    expect(page.locator(".errorlist")).to_have_text("A picture may take 8 MB at most.")
    page.get_by_label("New picture").set_input_files(small)
    expect(page.locator(".errorlist")).to_have_count(0)
    assert requests_to(east) == [north]
