"""deploy/nginx, run for real on loopback. Only its ports and paths are changed."""

import json
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from django.urls import get_resolver, reverse
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from accounts.actions import invitation_link
from bench.services import Service, free_port
from tests.support.services import eventually, needs
from tests.support.site import ROOT, session_cookie


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


def links_with(secret):
    """Every route that has a secret in its path."""
    routes = get_resolver().reverse_dict
    for name in [name for name in routes if isinstance(name, str)]:
        ((_pattern, parameters), *_others), *_rest = routes[name]
        if {"secret", "token", "uidb36"} & set(parameters):
            yield reverse(name, kwargs=dict.fromkeys(parameters, secret))


class Nginx(Service):
    def __init__(self, folder: Path, port: int, site_port: int):
        self.port, self.plain_port = port, free_port()
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        changes = {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen [::]:80": f"listen [::1]:{self.plain_port}" if has_ipv6() else "#",
            "listen [::]:443": f"listen [::1]:{port}" if has_ipv6() else "#",
            ":8001": f":{free_port()}",  # a process that is down
            ":8002": f":{site_port}",
            "worker_processes auto": f"daemon off; pid {folder}/nginx.pid",
            "include": "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds) + "include",
            **dict.fromkeys(["/etc/fairtable/tls", "/var/log/nginx"], str(folder)),
            "/etc/nginx/conf.d": str(folder),
        }
        for name in ("nginx", "site", "upstream-systemd"):
            text = (ROOT / f"deploy/nginx/{name}.conf").read_text()
            for old, new in changes.items():
                text = text.replace(old, new)
            (folder / f"{'' if name == 'nginx' else 'fairtable-'}{name}.conf").write_text(text)
        command = [needs("nginx"), "-e", "stderr", "-c", str(folder / "nginx.conf")]
        super().__init__(folder / "nginx.log", command)

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def trusted_certificate(folder):
    subprocess.run(
        f"{needs('openssl')} req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        " -subj /CN=club -addext subjectAltName=IP:127.0.0.1"
        " -keyout privkey.pem -out fullchain.pem".split(),
        cwd=folder,
        check=True,
        capture_output=True,
    )
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def test_a_game_is_played_through_the_proxy_over_tls(start_site, new_game, folder):
    port, tls = free_port(), trusted_certificate(folder)
    url = f"https://127.0.0.1:{port}"
    site = start_site(FAIRTABLE_URL=url, FAIRTABLE_PROXIES="1", FAIRTABLE_LOG_LEVEL="info")
    game = new_game(2)
    cookie = {"Cookie": f"__Host-sessionid={session_cookie(game.mover)}"}
    secret = invitation_link().split("/")[-2]
    links = list(links_with("notforthelog"))
    assert {"/unsubscribe/notforthelog/", "/calendars/notforthelog.ics"} < set(links)
    with (
        Nginx(folder, port, site.port) as nginx,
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
