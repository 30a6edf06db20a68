import re

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.test import Client

from accounts.permissions import Audience
from fairtable.foundation.web.client_address import is_trusted
from fairtable.moderation import addresses, tasks
from fairtable.moderation.actions import blacklisting, reporting, sanctioning
from fairtable.moderation.address_filter import address_filter
from fairtable.moderation.addresses import addresses_and_links
from fairtable.moderation.models import Appeal, Measure, Sighting
from fairtable.presence.handshake import identify
from tests.moderation.desk import browser, refused, sanction, seen_at, text_of
from tests.support.loops import run

ELSEWHERE = "192.0.2.1"


def blacklist(moderator, address, **options):
    given = blacklisting.blacklist(
        moderator, address, "other", "Spam.", own_address=ELSEWHERE, **options
    )
    address_filter.load()
    return given


def is_kept_out(address):
    return browser(address=address).get("/api/games").status_code == 403


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        ("203.0.113.7", "203.0.113.7", "203.0.113.8"),
        (" 203.0.113.77/24 ", "::ffff:203.0.113.255", "203.0.114.0"),
        ("::ffff:203.0.113.7", "203.0.113.7", "::cb00:7107"),
        ("2001:db8:1:2::5%eth0", "2001:db8:1:2:ffff::9", "2001:db8:1:3::5"),
        ("2001:DB8::/32", "2001:db8:ffff::1", "2001:db9::1"),
    ],
)
def test_the_blacklist_takes_addresses_and_ranges(typed, inside, outside, judge):
    blacklist(judge, typed)
    assert (is_kept_out(inside), is_kept_out(outside)) == (True, False)


@pytest.mark.parametrize("typed", ["", "x", "1.2.3", "1.2.3.4/33", "\0", "\ud800", "9" * 5000])
def test_what_is_no_address_is_refused(typed):
    with refused("bad_address"):
        addresses.network_from(typed)


@pytest.mark.parametrize("typed", ["0.0.0.0/0", "::/0", "::ffff:0:0/96"])
def test_the_whole_internet_is_refused(typed):
    with refused("too_wide"):
        addresses.network_from(typed)


def test_it_covers_every_page_but_the_one_that_explains(judge):
    blacklist(judge, "203.0.113.7")
    client = browser(address="203.0.113.7")
    for answer in (client.get("/"), client.post("/accounts/login/"), client.get("/nowhere")):
        assert answer.status_code == 403
        assert "Spam." in text_of(answer)
    assert client.get("/api/games").json()["code"] == "blacklisted"
    assert client.get("/blocked/").status_code == 200
    assert browser().get("/blocked/").url == "/"


def test_the_page_that_explains_finds_its_style_sheets(judge, settings):
    blacklist(judge, "203.0.113.7")
    page = text_of(browser(address="203.0.113.7").get("/"))
    files = re.findall(f'"{settings.STATIC_URL}([^"#]+)', page)
    assert files
    assert [name for name in files if not finders.find(name)] == []


def test_a_first_visitor_can_appeal_from_whichever_page_they_asked_for(judge):
    blacklist(judge, "203.0.113.7")
    client = Client(enforce_csrf_checks=True, REMOTE_ADDR="203.0.113.7")
    token = client.get("/games/").context["csrf_token"]
    typed = {"text": "This is a library.", "csrfmiddlewaretoken": str(token)}
    assert "Your appeal is waiting" in text_of(client.post("/blocked/", typed, follow=True))


def test_the_check_costs_no_query(judge, django_assert_num_queries):
    blacklist(judge, "203.0.113.7")
    with django_assert_num_queries(1):  # the route's own: is the site for members only?
        assert browser().get("/avatars/1.svg").status_code == 200
    with django_assert_num_queries(0):
        assert is_kept_out("203.0.113.7")


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "kept_out"),
    [
        (0, "203.0.113.7", ELSEWHERE, True),
        (0, ELSEWHERE, "203.0.113.7", False),
        (1, "127.0.0.1", f"{ELSEWHERE}, 203.0.113.7", True),
        (1, "127.0.0.1", f"203.0.113.7, {ELSEWHERE}", False),
        (2, "127.0.0.1", f"{ELSEWHERE}, 203.0.113.7, 127.0.0.2", True),
    ],
)
def test_the_address_cannot_be_forged(proxies, peer, forwarded, kept_out, judge, settings):
    settings.TRUSTED_PROXIES = proxies
    blacklist(judge, "203.0.113.7")
    answer = browser(address=peer).get("/api/games", headers={"X-Forwarded-For": forwarded})
    assert (answer.status_code == 403) == kept_out


def test_a_socket_reads_its_address_from_every_proxys_header(settings, monkeypatch):
    monkeypatch.setattr("fairtable.presence.handshake.is_members_only", lambda: False)
    settings.TRUSTED_PROXIES = 2
    hops = [(b"x-forwarded-for", hop) for hop in (b"192.0.2.1", b"203.0.113.7", b"10.0.0.2")]
    scope = {"headers": hops, "client": ["10.0.0.1", 443], "url_route": {"kwargs": {}}}
    caller = run(identify(scope, Audience.ANYONE))
    assert caller.address == "203.0.113.7"


def test_it_shows_who_would_be_hit_before_it_saves(north, east, judge):
    seen_at("203.0.113.7", north)
    seen_at("203.0.113.9", north)
    seen_at("203.0.114.7", east)
    client = browser(judge)
    typed = {"address": "203.0.113.0/24", "rule": "other", "statement": "Spam."}
    preview = client.post("/desk/blacklist/", typed).context["preview"]
    assert (preview["count"], list(preview["members"])) == (1, [north])
    agreed = typed | {"previewed": preview["network"]}
    wider = client.post("/desk/blacklist/", agreed | {"address": "203.0.0.0/16"})
    assert wider.context["preview"]["count"] == 2
    assert not Measure.objects.exists()
    client.post("/desk/blacklist/", agreed)
    assert Measure.objects.get().network == "203.0.113.0/24"


def test_it_refuses_to_lock_out_the_moderator(north, east, judge):
    with refused("lockout"):
        blacklist(judge, "192.0.2.0/24")
    url = reporting.report(north, east, "insult").case.get_absolute_url()
    typed = {"chosen": "blacklist", "address": "2001:db8::/64", "rule": "insult", "read": 1}
    assert "lock you out" in text_of(browser(judge, "2001:db8::1").post(url, typed))


def test_a_trusted_venue_is_never_shut_out_and_links_nobody(owner, north, east):
    seen_at("203.0.113.7", north, east)
    assert [link.member for link in addresses_and_links(north)[1]] == [east]
    venue = blacklisting.trust(owner, "203.0.113.7", "The café")
    with refused("trusted"):
        blacklist(owner, "203.0.113.7")
    blacklist(owner, "203.0.113.0/24")
    assert (is_kept_out("203.0.113.7"), is_kept_out("203.0.113.8")) == (False, True)
    assert is_trusted("203.0.113.7")
    assert addresses_and_links(north)[1] == []
    blacklisting.distrust(owner, venue)
    address_filter.load()
    assert is_kept_out("203.0.113.7")


def test_an_entry_ends_and_addresses_are_forgotten_after_ninety_days(north, judge, clock):
    seen_at("203.0.113.7", north)
    blacklist(judge, "203.0.113.7", days=1)
    clock.advance(days=1)
    address_filter.load()
    assert not is_kept_out("203.0.113.7")
    for days, sightings, network in [(89, 1, "203.0.113.7"), (1, 0, "203.0.113.7"), (1, 0, "")]:
        clock.advance(days=days)
        tasks.forget_old_addresses()
        assert (Sighting.objects.count(), Measure.objects.get().network) == (sightings, network)


def test_unban_frees_an_address_from_every_entry(judge):
    blacklist(judge, "203.0.113.7")
    blacklist(judge, "203.0.113.0/24")
    blacklist(judge, "198.51.100.1")
    call_command("unban", "203.0.113.7")
    address_filter.load()
    assert (is_kept_out("203.0.113.7"), is_kept_out("198.51.100.1")) == (False, True)


def test_a_bystander_can_free_the_address_but_not_the_member(east, judge, deputy):
    given = sanction(judge, east, statement="East swore.", suspend_days=7, address="203.0.113.7")
    address_filter.load()
    bystander, culprit = browser(address="203.0.113.7"), browser(east, "203.0.113.7")
    assert "East swore." not in text_of(bystander.get("/"))
    assert "East swore." in text_of(culprit.get("/"))
    bystander.post("/blocked/", {"text": "This is a school."})
    assert "already appealed" in text_of(bystander.post("/blocked/", {"text": "Again."}))
    assert "This is a school." not in text_of(culprit.get("/"))
    appeal = Appeal.objects.get()
    browser(deputy).post(appeal.get_absolute_url(), {"verdict": "grant"})
    address_filter.load()
    east.refresh_from_db()
    assert (is_kept_out("203.0.113.7"), east.is_suspended) == (False, True)
    assert sanctioning.appeal(given, "And me?") != appeal


def test_two_accounts_in_one_browser_are_linked(north, east, south):
    shared = browser(north, "203.0.113.7")
    shared.get("/reports/")
    shared.get("/reports/")
    shared.force_login(east)
    shared.get("/reports/", REMOTE_ADDR="198.51.100.1")
    browser(south, "203.0.113.7").get("/reports/")
    address_filter.save_notes()
    links = [(link.member, link.same_browser) for link in addresses_and_links(north)[1]]
    assert links == [(east, True), (south, False)]
