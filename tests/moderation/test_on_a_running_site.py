"""The test's own process is the moderator here, so every change has to cross processes."""

import pytest
from django.conf import settings
from django.core.management import call_command
from websockets.exceptions import ConnectionClosed, InvalidStatus

from fairtable.moderation.actions import blacklisting
from fairtable.moderation.addresses import members_within
from tests.support.services import eventually
from tests.support.site import session_cookie


def closing_code(socket):
    try:
        while True:
            socket.receive()
    except ConnectionClosed as closed:
        return closed.rcvd.code


@pytest.mark.slow
def test_a_ban_and_the_blacklist_reach_what_is_already_open(
    start_site, new_game, north, east, south, judge
):
    site, game = start_site(FAIRTABLE_PROXIES="1"), new_game([north, east, south])
    table, from_afar = f"/ws/tables/{game.id}/", {"X-Forwarded-For": "203.0.113.7"}
    cookie = f"{settings.SESSION_COOKIE_NAME}={session_cookie(east)}"
    easts = [
        site.socket(table, east),
        site.socket("/ws/site/", headers={"Cookie": cookie, "Origin": site.url}),
    ]
    norths, souths = site.socket(table, north), site.socket(table, south, from_afar)

    call_command("ban", "east", "--reason", "Spam", "--days", "1")
    assert [closing_code(socket) for socket in easts] == [4401, 4401]
    assert site.request("POST", f"/api/tables/{game.id}/join", east).json()["code"] == "suspended"
    norths.until(check=lambda view: view["seats"][game.players.index(east)]["status"] == "zombie")

    assert eventually(lambda: list(members_within("203.0.113.0/24"))) == [south]
    blacklisting.blacklist(judge, "203.0.113.0/24", "other", "Spam.", own_address="192.0.2.1")
    assert closing_code(souths) == 4401
    with pytest.raises(InvalidStatus):
        site.socket(table, south, from_afar)
    norths.send("refresh")
    assert norths.until()["state"] == "playing"
