"""Getting and keeping a certificate, with an authority that refuses."""

import json
import ssl
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from bench.proxy import make_certificate
from fairtable.hosting import domain_names
from fairtable.hosting.certificates import ordering, stored
from fairtable.hosting.certificates.causes import Cause
from fairtable.hosting.certificates.keeper import Keeper
from fairtable.hosting.checks import examining
from tests.hosting.https.authority import DOMAIN, certificate_with

HERE, THERE = "9.9.0.1", "9.9.0.2"  # only compared, never called


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def asking_pebble(settings, pebble):
    settings.ACME_URL, settings.ACME_CA = pebble.url, pebble.ca


@pytest.fixture
def orders(monkeypatch):
    """The times of the orders, each of which fails."""
    times = []

    def order(domain, answers):
        times.append(timezone.now())
        raise ordering.NotIssued(Cause.NO_ADDRESS)

    monkeypatch.setattr(ordering, "order", order)
    return times


def hold_one_with(days_left, settings):
    stored.save_certificate(DOMAIN, stored.parsed(certificate_with(days_left)))
    stored.save_tries(DOMAIN, stored.Tries(settings.ACME_URL))


@pytest.mark.slow
@pytest.mark.usefixtures("asking_pebble")
@pytest.mark.parametrize(
    ("addresses", "words"),
    [
        ([], "does not point anywhere"),
        ([THERE], f"points to {THERE}, which is not this server"),
        ([HERE], "could not reach port 80"),
    ],
)
def test_a_failed_validation_names_its_cause(monkeypatch, addresses, words):
    monkeypatch.setattr(domain_names, "addresses_of", lambda name: addresses)
    monkeypatch.setattr(domain_names, "own_addresses", lambda: [HERE])
    Keeper(DOMAIN).keep_up()
    assert words in examining.own_certificate(DOMAIN).words


@pytest.mark.usefixtures("asking_pebble")
def test_a_refusal_is_given_in_the_authoritys_words():
    with pytest.raises(ordering.NotIssued) as failure:
        ordering.order("blocked.test", {})
    assert (failure.value.cause, "policy" in failure.value.detail) == (Cause.REFUSED, True)


def test_a_machine_behind_a_router_does_not_take_its_own_address_for_a_strangers(monkeypatch):
    monkeypatch.setattr(domain_names, "own_addresses", lambda: ["10.0.0.5"])
    assert domain_names.strangers_among([HERE, "2001:db8::1"]) == ["2001:db8::1"]


def test_it_waits_as_long_as_the_authority_asks_even_after_a_restart(settings, tmp_path):
    asked = []

    class Busy(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            problem = {"type": "urn:ietf:params:acme:error:rateLimited", "detail": "Too\x1b many"}
            body = json.dumps(problem).encode()
            self.send_response(429)
            self.send_header("Retry-After", "86400")
            self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body)

    make_certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.handle_request, daemon=True).start()
        settings.ACME_URL = f"https://127.0.0.1:{server.server_port}/dir"
        settings.ACME_CA = str(tmp_path / "fullchain.pem")
        Keeper(DOMAIN).keep_up()
    Keeper(DOMAIN).keep_up()
    tries = stored.tries(DOMAIN)
    assert (len(asked), len(tries.times)) == (1, 1)
    assert (tries.cause, tries.detail) == (Cause.RATE_LIMIT, "Too many")
    assert tries.next_at(timezone.now()) > timezone.now() + timedelta(hours=23)


def test_it_backs_off(clock, orders):
    keeper, began = Keeper(DOMAIN), timezone.now()
    for _ in range(12 * 18):
        keeper.keep_up()
        clock.advance(minutes=5, sweep=False)
    minutes = [(each - began) // timedelta(minutes=1) for each in orders]
    assert minutes == [0, 5, 20, 50, 110, 290, 650, 1010]


def test_a_site_that_keeps_restarting_stays_within_the_hourly_limit(clock, orders):
    for _ in range(60):
        Keeper(DOMAIN).keep_up()
        clock.advance(minutes=1, sweep=False)
    assert len(orders) == 4


def test_it_keeps_its_certificate_and_warns_the_owner_two_weeks_before_the_end(
    clock, orders, settings, new_member
):
    owner = new_member(is_owner=True)
    hold_one_with(31, settings)
    keeper = Keeper(DOMAIN)
    keeper.keep_up()
    assert orders == []
    clock.advance(days=16, sweep=False)
    keeper.keep_up()
    assert (len(orders), owner.notifications.count()) == (1, 0)
    clock.advance(days=1, sweep=False)
    keeper.keep_up()
    Keeper(DOMAIN).keep_up()
    assert owner.notifications.get().url == "/owner/health/"
    assert keeper.has_valid_certificate()
    assert "has not been renewed" in examining.own_certificate(DOMAIN).words


def test_a_clock_that_is_months_ahead_does_not_use_up_the_weeks_certificates(clock, monkeypatch):
    monkeypatch.setattr(ordering, "order", lambda *_: stored.parsed(certificate_with(20)))
    Keeper(DOMAIN).keep_up()
    assert "Set the clock" in examining.own_certificate(DOMAIN).words
    assert stored.tries(DOMAIN).next_at(timezone.now()) == timezone.now() + timedelta(days=2)


@pytest.mark.parametrize("change", ["damaged", "another authority"])
def test_a_certificate_that_will_not_do_is_replaced(orders, settings, change):
    hold_one_with(80, settings)
    if change == "damaged":
        stored.write(DOMAIN, "certificate.pem", "-----BEGIN")
    else:
        settings.ACME_URL = "https://127.0.0.1/other"
    Keeper(DOMAIN).keep_up()
    assert len(orders) == 1


@pytest.mark.parametrize("typed", ["Club.Example", "https://club.example/", " club.example. "])
def test_a_name_is_taken_as_people_type_it(typed):
    assert domain_names.as_typed(typed) == "club.example"


@pytest.mark.parametrize(
    "typed", ["", "192.0.2.1", "::1", "*.a.example", "a.example:8", "../a", "a\nb"]
)
def test_what_is_no_name_is_refused(typed):
    with pytest.raises(ValueError, match="must be a name such as"):
        domain_names.as_typed(typed)
