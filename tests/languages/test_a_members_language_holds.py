import pytest
from django.db import OperationalError
from django.test import Client

from tests.languages.test_reading_in_french import FRENCH_BROWSER, choose, speaking, speaks

SAME_AS_MY_BROWSER = {"theme": "auto", "language": "", "time_zone": ""}


@pytest.mark.parametrize(
    ("path", "status"),
    [("/no-such-page/", 404), ("/a%00b", 404), ("/owner/", 403), ("/language/", 405)],
)
def test_on_error_pages(new_member, path, status):
    page = speaking(new_member(), "fr").get(path)
    assert (page.status_code, speaks(page)) == (status, "fr")


def test_on_an_expired_form(new_member):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = speaking(new_member(), "fr").cookies
    page = browser.post("/open-a-table/")
    assert (page.status_code, speaks(page)) == (403, "fr")


def test_while_the_database_is_away(new_member, monkeypatch):
    browser = speaking(new_member(), "fr")
    browser.get("/")
    browser.raise_request_exception = False

    def fail(*args):
        raise OperationalError

    monkeypatch.setattr("accounts.sessions.SessionStore.load", fail)
    page = browser.get("/")
    assert (page.status_code, speaks(page)) == (503, "fr")


def test_after_signing_out_but_not_for_the_next_member(new_member):
    browser = speaking(new_member(), "fr")
    assert speaks(browser.post("/accounts/logout/", follow=True)) == "fr"
    browser.force_login(new_member())
    assert [speaks(browser.get("/")) for _ in range(2)] == ["en", "en"]


@pytest.mark.parametrize("switches_signed_in", [True, False])
def test_same_as_my_browser_undoes_the_footers_switch(new_member, switches_signed_in):
    browser, north = Client(headers=FRENCH_BROWSER), new_member()
    if switches_signed_in:
        browser.force_login(north)
    choose(browser, "en")
    browser.force_login(north)
    assert speaks(browser.get("/")) == "en"
    page = browser.post("/settings/", SAME_AS_MY_BROWSER, follow=True)
    assert (speaks(page), "Your preferences are saved" in page.text) == ("fr", False)


def test_same_as_my_browser_holds_on_the_members_other_devices(new_member):
    north = new_member()
    phone, laptop = speaking(north, "fr"), speaking(north, "fr")
    assert speaks(phone.get("/")) == "fr"
    laptop.post("/settings/", SAME_AS_MY_BROWSER)
    assert speaks(phone.get("/")) == "en"
