"""`fairtable serve --domain`, as a real process, with a certificate from Pebble."""

import json
import random
import shutil
import socket
import zlib
from contextlib import ExitStack

import h2.connection
import h2.events
import h2.settings
import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from bench.proxy import for_threads
from fairtable.foundation.whole_files import write_whole
from tests.hosting.https.authority import DOMAIN, SiteWithDomain, certificate_with
from tests.hosting.shell import fairtable
from tests.support.services import eventually
from tests.support.site import session_cookie

pytestmark = pytest.mark.very_slow


def test_a_game_goes_on_over_wss_while_the_certificate_is_renewed(secure_site, pebble, new_game):
    site, game, first = secure_site, new_game(2, game="reversi"), secure_site.shown_certificate()

    def view_at(version, player):
        while (view := json.loads(player.recv(30)))["type"] != "view" or view["version"] < version:
            assert view["type"] != "refused", view
        return view

    def renew():
        write_whole(site.certificate_file, certificate_with(days_left=29))
        eventually(lambda: site.shown_certificate().serial_number not in (1, first.serial_number))

    with ExitStack() as stack:
        players = [
            stack.enter_context(
                connect(
                    f"wss://{DOMAIN}:{site.port}/ws/tables/{game.id}/?moves=1",
                    ssl=for_threads(pebble.trust()),
                    origin=site.url,
                    additional_headers={"Cookie": f"__Host-sessionid={session_cookie(member)}"},
                    proxy=None,
                    max_queue=None,
                )
            )
            for member in game.players
        ]
        version = 0
        while not (views := [view_at(version, player) for player in players])[0]["result"]:
            if version == 20:
                renew()
            mover, view = next(
                pair for pair in zip(players, views, strict=True) if pair[1]["moves"]
            )
            move = {"type": "move", "version": view["version"], "move": view["moves"][0]}
            mover.send(json.dumps(move))
            version = view["version"] + 1
        assert version > 20
        with site.client() as http:
            assert http.get("/healthz").text == "ok\n"

        site.stop()
        with pytest.raises(ConnectionClosed, match="1012"):
            view_at(1000, players[0])
    site.start()
    assert "Asking for a certificate" not in site.output


def test_cookies_links_redirects_and_addresses_are_right_with_no_setting(secure_site):
    site = secure_site
    assert f"one-use link: {site.url}/accounts/owner/" in site.output
    assert site.certificate_file.stat().st_mode & 0o077 == 0
    for http2, version in ((True, "HTTP/2"), (False, "HTTP/1.1")):
        with site.client(http2=http2) as http:
            forged = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}
            page = http.get("/accounts/login/", headers=forged)
            assert (page.status_code, page.http_version) == (200, version)
            assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
            assert "Secure" in page.headers["Set-Cookie"]
            form = {"login": "n", "password": "n", "csrfmiddlewaretoken": page.cookies["csrftoken"]}
            sent = http.post("/accounts/login/", data=form, headers={"Origin": site.url})
            assert "do not match" in sent.text
    assert '"address": "127.0.0.1"' in site.output
    assert "203.0.113.9" not in site.output

    plain = f"http://127.0.0.1:{site.http_port}"
    moved = httpx.get(f"{plain}/help/?a=b", headers={"Host": "other.example"}, trust_env=False)
    assert (moved.status_code, moved.headers["Location"]) == (308, f"{site.url}/help/?a=b")

    examined = fairtable(site.environment, "doctor")
    assert examined.returncode == 0, examined.stdout
    assert f"{site.url} leads to this site" in examined.stdout
    assert "renews itself" in examined.stdout
    site.stop()
    examined = fairtable(site.environment, "doctor")
    assert examined.returncode == 1
    assert "Connection refused" in examined.stdout


def test_the_limits_on_a_request_hold_over_both_protocols(secure_site):
    for http2 in (True, False):
        with secure_site.client(http2=http2) as http:
            for body in (b"x" * 2**20, iter([b"x" * 2**14] * 64)):  # with a length, and without
                refused = http.post("/api/tables", content=body)
                assert (refused.status_code, refused.json()["code"]) == (413, "too_large")
            page = http.post(
                "/accounts/login/", content=b"x" * 2**20, headers={"Accept": "text/html"}
            )
            assert page.status_code in (403, 413)
            assert "<html" in page.text
            assert http.get("/healthz", headers={"Long": "x" * 20_000}).status_code == 400
            assert http.get("/healthz").status_code == 200


def test_an_answer_goes_on_when_a_shut_window_opens(secure_site, pebble):
    trust, client = pebble.trust(), h2.connection.H2Connection()
    trust.set_alpn_protocols(["h2"])
    address = ("127.0.0.1", secure_site.port)
    with trust.wrap_socket(socket.create_connection(address, 30), server_hostname=DOMAIN) as tls:

        def until(kind):
            tls.sendall(client.data_to_send())
            while not (
                found := [e for e in client.receive_data(tls.recv(2**16)) if type(e) is kind]
            ):
                pass
            return found[0]

        client.initiate_connection()
        client.update_settings({h2.settings.SettingCodes.INITIAL_WINDOW_SIZE: 1})
        head = {":method": "GET", ":scheme": "https", ":authority": DOMAIN, ":path": "/healthz"}
        client.send_headers(1, list(head.items()), end_stream=True)
        assert until(h2.events.DataReceived).data == b"o"
        client.increment_flow_control_window(100, 1)
        assert until(h2.events.DataReceived).data == b"k\n"


def test_with_a_closed_port_it_says_so_and_keeps_running(folder, pebble, start_process):
    site = SiteWithDomain(folder, pebble)
    site.http_port = pebble.http_port + 1  # where the authority does not look
    start_process(site)
    assert "could not reach port 80 of localhost" in site.output
    assert "is running at" not in site.output
    waiting = httpx.get(f"http://127.0.0.1:{site.http_port}/", trust_env=False)
    assert (waiting.status_code, "fairtable doctor" in waiting.text) == (503, True)
    examined = fairtable(site.environment, "doctor")
    assert examined.returncode == 1
    assert "Open ports 80 and 443" in " ".join(examined.stdout.split())

    site.stop()
    site.http_port = pebble.http_port
    taken = pytest.raises(RuntimeError, match=r"--http-port \d+: Address already in use\. Stop")
    with socket.create_server(("127.0.0.1", site.http_port)), taken:
        site.start()
    site.start()
    assert f"is running at {site.url}/" in site.output


def test_an_answer_too_large_to_buffer_arrives_whole(secure_site, settings):
    site, large = secure_site, random.Random(0).randbytes(24 * 2**20)
    site.stop()
    (site.data / "static").unlink()  # the other tests' own
    shutil.copytree(settings.STATIC_ROOT.parent, site.data / "static")
    (site.data / "static" / settings.STATIC_ROOT.name / "large.bin").write_bytes(large)
    site.start()
    with site.client() as http:
        answer = http.get(f"{settings.STATIC_URL}large.bin")
    assert (answer.status_code, zlib.crc32(answer.content)) == (200, zlib.crc32(large))
