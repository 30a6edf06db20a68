import asyncio
from contextlib import ExitStack

import pytest

from fairtable.foundation.limits import concurrent_use
from fairtable.foundation.refused import Refused
from fairtable.foundation.web import client_address
from fairtable.foundation.web.client_address import address_behind_proxies
from tests.hosting.shell import in_another_thread


def connection(peer, forwarded_for=None):
    headers = [(b"x-forwarded-for", forwarded_for.encode())] if forwarded_for else []
    return {"client": [peer, 1], "headers": headers}


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded_for", "address"),
    [
        (0, "198.51.100.7", "203.0.113.1", "198.51.100.7"),
        (1, "127.0.0.1", "203.0.113.1, 198.51.100.7", "198.51.100.7"),
        (2, "127.0.0.1", "203.0.113.1, 198.51.100.7, 10.0.0.1", "198.51.100.7"),
        (1, "127.0.0.1", "nonsense", "127.0.0.1"),
        (0, "::ffff:198.51.100.7", "", "198.51.100.7"),
    ],
)
def test_a_client_cannot_choose_its_address(settings, proxies, peer, forwarded_for, address):
    settings.TRUSTED_PROXIES = proxies
    assert address_behind_proxies(peer, forwarded_for) == address


def test_only_loopback_with_no_proxy_is_the_operators_own_machine(settings):
    assert concurrent_use.limited_address(connection("127.0.0.1")) is None
    assert concurrent_use.limited_address(connection("127.0.0.1", "203.0.113.1")) == "127.0.0.1"
    assert concurrent_use.limited_address(connection("2001:db8::1")) == "2001:db8::/64"
    settings.TRUSTED_PROXIES = 1
    assert concurrent_use.limited_address(connection("203.0.113.1", "127.0.0.1")) == "127.0.0.1"
    assert concurrent_use.limited_address(connection("127.0.0.1")) == "127.0.0.1"


def test_a_trusted_venue_meets_no_limit_by_address(monkeypatch):
    venues = client_address.Networks([("203.0.113.0/24", True)])
    monkeypatch.setattr(client_address, "venues", venues)
    assert concurrent_use.limited_address(connection("203.0.113.9")) is None
    assert concurrent_use.limited_address(connection("203.0.114.9")) == "203.0.114.9"


def test_an_address_with_too_many_sockets_is_refused_until_one_closes():
    sockets = concurrent_use.ADDRESS_SOCKETS
    assert sockets.most >= 40 * 20  # a club on one address, with ten tables open each
    with ExitStack() as stack:
        for _ in range(sockets.most):
            stack.enter_context(sockets.place_for("203.0.113.9"))
        with pytest.raises(Refused, match="1000 sockets"):
            stack.enter_context(sockets.place_for("203.0.113.9"))
        stack.enter_context(sockets.place_for("203.0.113.10"))
    with sockets.place_for("203.0.113.9"):
        pass


def on_a_loop(story):
    return in_another_thread(lambda: asyncio.run(story()))


def test_a_flood_from_one_address_delays_nobody_else():
    served = []

    async def request(address):
        async with concurrent_use.turn_to_be_served(connection(address)):
            served.append(address)
            await asyncio.sleep(0)

    async def story():
        flood = [request("203.0.113.9") for _ in range(concurrent_use.ADDRESS_REQUESTS.most + 1)]
        return await asyncio.gather(*flood, request("198.51.100.7"), return_exceptions=True)

    (refusal,) = filter(None, on_a_loop(story))
    assert refusal.status == 429
    assert served.index("198.51.100.7") == concurrent_use.SERVED_AT_ONCE_FOR_AN_ADDRESS


def test_a_strangers_nonsense_is_slowed_only_after_many_refusals(monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    async def story():
        pace = concurrent_use.RefusalPace()
        for _ in range(concurrent_use.QUICK_REFUSALS + 1):
            await pace.after_refusal(connection("203.0.113.9"))

    monkeypatch.setattr(concurrent_use.asyncio, "sleep", sleep)
    on_a_loop(story)
    assert pauses == [0] * concurrent_use.QUICK_REFUSALS + [
        concurrent_use.PAUSE_AFTER_REFUSAL_SECONDS
    ]
