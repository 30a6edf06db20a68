"""The site behind deploy/nginx."""

import json

import httpx
import pytest
from django.urls import get_resolver, reverse
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.joining import invitation_link
from bench.proxy import Nginx, has_ipv6, make_certificate
from bench.services import free_port
from tests.support.services import eventually, needs
from tests.support.site import session_cookie


@pytest.fixture(autouse=True)
def _programs():
    needs("nginx")
    needs("openssl")


def links_with(secret):
    """Every route that has a secret in its path."""
    routes = get_resolver().reverse_dict
    for name in [name for name in routes if isinstance(name, str)]:
        ((_pattern, parameters), *_others), *_rest = routes[name]
        if {"secret", "token", "uidb36"} & set(parameters):
            yield reverse(name, kwargs=dict.fromkeys(parameters, secret))


@pytest.mark.slow
def test_a_game_is_played_through_the_proxy_over_tls(start_site, new_game, folder):
    port, tls = free_port(), make_certificate(folder)
    url = f"https://127.0.0.1:{port}"
    site = start_site(FAIRTABLE_URL=url, FAIRTABLE_PROXIES="1", FAIRTABLE_LOG_LEVEL="info")
    game = new_game(2)
    cookie = {"Cookie": f"__Host-sessionid={session_cookie(game.mover)}"}
    secret = invitation_link().split("/")[-2]
    links = list(links_with("notforthelog"))
    assert {"/unsubscribe/notforthelog/", "/calendars/notforthelog.ics"} < set(links)
    with (
        Nginx(folder, port, [free_port(), site.port]) as nginx,  # the first process is down
        httpx.Client(base_url=url, verify=tls, trust_env=False, timeout=30) as http,
    ):
        page = http.get("/accounts/login/", headers={"X-Forwarded-For": "203.0.113.9"})
        assert page.status_code == 200
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]
        assert '"address": "127.0.0.1"' in site.output
        assert "203.0.113.9" not in site.output
        form = {
            "login": "north",
            "password": "no",
            "csrfmiddlewaretoken": page.cookies["csrftoken"],
        }
        assert (
            "do not match" in http.post("/accounts/login/", data=form, headers={"Origin": url}).text
        )

        plain = http.get(f"http://127.0.0.1:{nginx.plain_port}/help/")
        assert plain.headers["Location"] == "https://127.0.0.1/help/"
        assert http.get("/metrics").status_code == 404
        assert http.post("/api/tables", content=b"x" * 2**21).json()["code"] == "too_large"

        def table_socket(origin):
            address = f"wss://127.0.0.1:{port}/ws/tables/{game.id}/?moves=1"
            return connect(address, ssl=tls, origin=origin, additional_headers=cookie, proxy=None)

        with table_socket(url) as client:
            move = json.loads(client.recv(30))["moves"][0]
            client.send(json.dumps({"type": "move", "version": 0, "move": move}))
            eventually(lambda: json.loads(client.recv(30))["version"] == 1)
        with pytest.raises(InvalidStatus), table_socket(url.replace("https", "http")):
            pass

        if has_ipv6():
            assert http.get(f"http://[::1]:{nginx.plain_port}/").status_code == 308
        for link in links:
            http.get(link)
        http.get(f"/accounts/invitation/{secret}/")
        eventually(lambda: "/accounts/invitation/" in (folder / "fairtable.log").read_text())
    assert not [log for log in folder.glob("*.log") if secret in log.read_text()]
    assert secret not in site.output
    assert "notforthelog" not in (folder / "fairtable.log").read_text()


@pytest.mark.slow
def test_a_tables_requests_all_go_to_one_process(start_site, redis_server, folder, new_game):
    port, tls = free_port(), make_certificate(folder)
    url = f"https://127.0.0.1:{port}"
    settings = {"FAIRTABLE_URL": url, "FAIRTABLE_PROXIES": "1", "FAIRTABLE_LOG_LEVEL": "info"}
    sites = [start_site(REDIS_URL=redis_server.url, **settings) for _ in range(2)]
    game = new_game(2)
    with (
        Nginx(folder, port, [site.port for site in sites]),
        httpx.Client(base_url=url, verify=tls, trust_env=False, timeout=30) as http,
    ):
        for _ in range(30):
            assert http.get(f"/api/tables/{game.id}/log").is_success
            assert http.get("/api/games").is_success
    assert sorted("/log" in site.output for site in sites) == [False, True]
    assert all("/api/games" in site.output for site in sites)
