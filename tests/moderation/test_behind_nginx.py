"""Two web processes behind the shipped nginx files, all on loopback."""

import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from bench.proxy import Nginx, make_certificate
from bench.services import free_port
from fairtable.moderation.actions import blacklisting, sanctioning
from tests.hosting.conftest import folder  # noqa: F401
from tests.support.services import eventually
from tests.support.site import session_cookie


@pytest.mark.very_slow
def test_blocks_sanctions_and_the_blacklist_hold_across_processes_and_the_proxy(
    start_site,
    redis_server,
    new_game,
    north,
    east,
    south,
    judge,
    folder,  # noqa: F811
):
    port, tls = free_port(), make_certificate(folder)
    url = f"https://127.0.0.1:{port}"
    shared = {"FAIRTABLE_PROXIES": "1", "REDIS_URL": redis_server.url}
    proxied, direct = start_site(FAIRTABLE_URL=url, **shared), start_site(**shared)
    game = new_game([north, east, south])
    table = f"/ws/tables/{game.id}/"
    cookie = {"Cookie": f"__Host-sessionid={session_cookie(north)}"}

    def next_line(socket):
        while (message := json.loads(socket.recv(30)))["type"] != "chat":
            pass
        return message["text"]

    def read_until_closed(socket):
        while True:
            socket.recv(30)

    with (
        Nginx(folder, port, [free_port(), proxied.port]),
        httpx.Client(base_url=url, verify=tls, trust_env=False, timeout=30) as http,
        connect(
            f"wss://127.0.0.1:{port}{table}",
            ssl=tls,
            origin=url,
            additional_headers=cookie,
            proxy=None,
        ) as norths,
    ):
        norths.recv(30)
        assert direct.request("POST", "/api/players/east/block", north).status_code == 200
        for member, text in ((east, "A taunt"), (south, "Good luck")):
            writer = direct.socket(table, member)
            writer.send("chat", text=text)
            eventually(lambda member=member: member.chat_lines.exists())
        assert next_line(norths) == "Good luck"
        assert "A taunt" not in http.get(f"/chat/{game.id}/", headers=cookie).text

        sanctioning.ban(north, "Spam", days=1)
        with pytest.raises(ConnectionClosed):
            read_until_closed(norths)
        assert http.get("/friends/", headers=cookie).status_code == 403

        blacklisting.blacklist(judge, "127.0.0.1", "other", "Spam.", own_address="192.0.2.1")
        eventually(lambda: http.get("/help/").status_code == 403)
        assert http.get("/help/", headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 403
        eventually(lambda: direct.request("GET", "/help/").status_code == 403)
