"""Walks every page, API route and socket message as each kind of person."""

import json
import re
from collections import defaultdict
from datetime import timedelta
from types import ModuleType

import pytest
from django.conf import settings
from django.db import transaction
from django.http import HttpResponse
from django.template import engines
from django.test.client import ClientHandler, RequestFactory
from django.urls import path, reverse
from django.utils import timezone
from django.utils.html import escape
from ninja import NinjaAPI
from websockets import ConnectionClosed, InvalidStatus

from accounts import actions
from accounts.permissions import ALWAYS_OPEN, Audience
from fairtable.lobby import actions as lobby
from fairtable.wiring.api import api
from fairtable.wiring.routing import SOCKETS
from tests.support.guests import Visited
from tests.support.routes import routes, sockets
from tests.support.site import session_cookie

PUBLIC = {*ALWAYS_OPEN, Audience.ANYONE}
LET_IN = {
    "visitor": PUBLIC,
    "suspended": {*PUBLIC, Audience.SIGNED_IN},
    "member": {*PUBLIC, Audience.SIGNED_IN, Audience.MEMBER},
    "moderator": {*PUBLIC, Audience.SIGNED_IN, Audience.MEMBER, Audience.MODERATOR},
}
TURNED_AWAY = {
    "signed_out": "Sign in to do this.",
    "guest": "This is for members. A guest can only play at their own table.",
    "suspended": "You cannot do this while your account is suspended.",
    "removed": "Your account has been removed.",
    "moderators_only": "Only a moderator can do this.",
    "owner_only": "Only the site's owner can do this.",
}
NINJAS_OWN = {"/api/"}  # Django Ninja adds this root by itself, and it is a 404
# All else that lets a guest in names a table, and takes only its own guests.
FOR_GUESTS_AT_NO_TABLE = {
    "/avatars/%(member_id)s.svg",
    "/avatars/%(member_id)s/%(filename)s",
    "/help/",
    "/help/%(slug)s/",
}
# Plain views, which read no token while they are open to visitors.
NOT_BY_NINJA = {"/api/", "/api/openapi.json"}
NEVER_WIDER_THAN = {
    "/desk/": {Audience.MODERATOR, Audience.OWNER},
    "/owner/": {Audience.OWNER},
    "/settings/": {each.without_guests for each in Audience} - PUBLIC,
}


@pytest.fixture
def people(new_member):
    suspended = new_member("suspended", is_moderator=True)
    actions.suspend(suspended, timezone.now() + timedelta(days=1))
    return {
        "visitor": None,
        "suspended": suspended,
        "member": new_member("plain"),
        "moderator": new_member("referee", is_moderator=True),
    }


@pytest.fixture
def samples(new_game):
    """What stands for each parameter of a route. The people are only spectators of this game."""
    game = new_game(2)
    named = {"table_id": game.id, "name": game.players[0].name, "key": "acquire", "game": "acquire"}
    return defaultdict(lambda: "1", named)


def unstated(found):
    return {route.pattern for route in found if route.audience is None} - NINJAS_OWN


def test_every_route_and_socket_message_states_its_audience():
    assert unstated(routes(api=api)) == set()
    for socket in sockets(SOCKETS).values():
        assert {type(handler.audience) for handler in socket.handlers.values()} == {Audience}


def test_a_new_route_that_states_no_audience_is_noticed():
    careless = NinjaAPI(urls_namespace="careless", openapi_url=None)
    careless.get("/secrets/{number}")(lambda request, number: {})
    urls = ModuleType("careless_urls")
    urls.urlpatterns = [path("page/", lambda request: HttpResponse()), path("api/", careless.urls)]
    assert unstated(routes(urls, careless)) == {"/page/", "/api/secrets/%(number)s"}


@pytest.mark.parametrize("prefix", NEVER_WIDER_THAN)
def test_private_parts_of_the_site_stay_private(prefix):
    audiences = {route.audience for route in routes(api=api) if route.pattern.startswith(prefix)}
    assert audiences
    assert audiences <= NEVER_WIDER_THAN[prefix]


def is_turned_away(route, answer):
    if route.is_api:
        return (
            answer.status_code in (401, 403) and json.loads(answer.content)["code"] in TURNED_AWAY
        )
    if answer.status_code == 302:
        doors = (reverse("account_login"), reverse("guest_home"))
        return answer.url.startswith(tuple(f"{door}?next=" for door in doors))
    page = answer.text.partition("data-refusal")[2] if answer.status_code == 403 else ""
    return any(escape(reason) in page for reason in TURNED_AWAY.values())


@pytest.mark.parametrize("members_only", [False, True])
def test_a_visitor_gets_what_is_public_or_else_only_the_front_door(members_only, people, samples):
    actions.change_site(members_only=members_only)
    let_in, wrong = ALWAYS_OPEN if members_only else PUBLIC, []
    for route, method, answer in walk(samples):
        if is_turned_away(route, answer) == (route.audience.without_guests in let_in):
            wrong.append((method, route.pattern, answer.status_code))
        if members_only and names_any([samples["name"], "referee"], answer):
            wrong.append((method, route.pattern, "names a member"))
    assert wrong == []


@pytest.mark.parametrize(
    ("who", "members_only"),
    [
        ("member", False),
        pytest.param("member", True, marks=pytest.mark.slow),
        pytest.param("suspended", False, marks=pytest.mark.slow),
        pytest.param("moderator", False, marks=pytest.mark.slow),
    ],
)
def test_each_route_lets_in_its_audience_and_nobody_else(
    who, members_only, people, wrongly_answered
):
    actions.change_site(members_only=members_only)
    assert wrongly_answered(people[who], LET_IN[who]) == []


@pytest.mark.slow
def test_with_members_only_a_removed_member_can_only_read_why_and_appeal(people, wrongly_answered):
    actions.change_site(members_only=True)
    actions.remove(people["member"])
    assert wrongly_answered(people["member"], {*ALWAYS_OPEN, Audience.SIGNED_IN}) == []


class Walker(RequestFactory):
    """The test client, but it keeps no cookie and takes no copy of each context."""

    handler = ClientHandler(enforce_csrf_checks=False)

    def request(self, **request):
        with transaction.atomic():  # so that signing out does not change the rest of the walk
            answer = self.handler(self._base_environ(**request))
            transaction.set_rollback(True)
        assert answer.status_code != 500, request
        return answer


def walk(samples, among=None, cookie="", headers=None):
    """The answer of each route to each of its methods."""
    walker = Walker(headers=headers)
    walker.cookies[settings.SESSION_COOKIE_NAME] = cookie
    for route in routes(api=api) if among is None else among:
        for method in route.methods if route.audience else ():
            yield route, method, walker.generic(method, route.pattern % samples)


def names_any(names, answer):
    return re.search(
        rf"\b({'|'.join(names)})\b(?![-.=])", answer.getvalue().decode(errors="replace")
    )


@pytest.fixture
def wrongly_answered(samples, monkeypatch):
    def wrongly_answered(member, let_in):
        cookie = session_cookie(member)
        # The header and the footer are the same on hundreds of pages, so they are drawn once.
        owners = [route for route in routes() if route.pattern == "/owner/"]
        assert {is_turned_away(route, answer) for route, _, answer in walk({}, owners, cookie)} == {
            True
        }
        engine = engines["django"].engine
        bare = engine.from_string("{% block head %}{% endblock %}{% block content %}{% endblock %}")
        monkeypatch.setitem(engine.template_loaders[0].get_template_cache, "base.html", bare)
        return [
            (method, route.pattern, answer.status_code)
            for route, method, answer in walk(samples, cookie=cookie)
            if is_turned_away(route, answer) == (route.audience.without_guests in let_in)
        ]

    return wrongly_answered


def test_sockets_take_each_message_from_its_audience_and_close_for_members_only(
    site, people, samples
):
    wrong = []
    for who, member in people.items():
        cookie = f"{settings.SESSION_COOKIE_NAME}={session_cookie(member)}" if member else "a=b"
        for pattern, consumer in sockets(SOCKETS).items():
            socket = site.socket(pattern % samples, headers={"Cookie": cookie, "Origin": site.url})
            for kind, handler in consumer.handlers.items():
                if bool(refusals_of(socket, kind) & {*TURNED_AWAY}) == (
                    handler.audience.without_guests in LET_IN[who]
                ):
                    wrong.append((who, pattern, kind))
        socket = site.socket("/ws/site/", headers={"Cookie": cookie, "Origin": site.url})
        if bool(refusals_of(socket, "watch", topics=["desk"])) == (who == "moderator"):
            wrong.append((who, "the desk's news"))
    assert wrong == []

    paths = [pattern % samples for pattern in sockets(SOCKETS)]
    watching = [site.socket(address) for address in paths]
    actions.change_site(members_only=True)
    for address, socket in zip(paths, watching, strict=True):
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.until("a message that never comes")
        with pytest.raises(InvalidStatus, match="403"):
            site.socket(address)
        assert refusals_of(site.socket(address, people["member"]), "active") <= {"bad_message"}


@pytest.fixture
def visited(new_member):
    return Visited(new_member("hostess"))


def names_a_table(pattern):
    return "%(table_id)s" in pattern or "%(place)s" in pattern


def test_what_a_guest_can_reach_apart_from_their_table_is_known():
    for_guests = [r for r in routes(api=api) if r.audience and r.audience.includes_guests]
    assert {r.pattern for r in for_guests if not names_a_table(r.pattern)} == FOR_GUESTS_AT_NO_TABLE


@pytest.mark.parametrize(
    ("by_token", "members_only"),
    [
        (False, True),
        pytest.param(True, True, marks=pytest.mark.slow),
        pytest.param(False, False, marks=pytest.mark.slow),
        pytest.param(True, False, marks=pytest.mark.slow),
    ],
)
def test_a_guest_gets_their_own_table_and_nothing_else(
    by_token, members_only, visited, people, samples
):
    actions.change_site(members_only=members_only)
    cookie = "" if by_token else visited.guest.client.cookies[settings.SESSION_COOKIE_NAME].value
    headers = bearing_token(visited.guest) if by_token else {}

    def is_let_in(route, is_own_table):
        is_theirs = is_own_table if names_a_table(route.pattern) else not by_token
        if route.audience.includes_guests and is_theirs and (route.is_api or not by_token):
            return True
        if by_token and route.is_api and route.pattern not in NOT_BY_NINJA:
            return False
        return route.audience.without_guests in (ALWAYS_OPEN if members_only else PUBLIC)

    walks, wrong = {samples["table_id"]: routes(api=api)}, []
    if members_only:
        walks[visited.id] = [route for route in routes(api=api) if names_a_table(route.pattern)]
    for table_id, among in walks.items():
        filled = samples | {"table_id": table_id, "place": table_id}
        for route, method, answer in walk(filled, among, cookie, headers):
            if is_turned_away(route, answer) == is_let_in(route, table_id == visited.id):
                wrong.append((method, route.pattern, answer.status_code))
            if members_only and names_any([samples["name"], "referee", "plain"], answer):
                wrong.append((method, route.pattern, "names another member"))
    assert wrong == []


def bearing_token(guest):
    return {"Authorization": f"Bearer {actions.create_token(guest, 'guest')}"}


@pytest.mark.slow
def test_a_guests_sockets_bring_their_own_table_and_no_news_of_the_club(
    site, visited, people, samples
):
    cookie = visited.guest.client.cookies[settings.SESSION_COOKIE_NAME].value
    browser = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={cookie}", "Origin": site.url}
    socket = site.socket("/ws/site/", headers=browser)
    assert refusals_of(socket, "watch", topics=["desk"]) == {"guest"}
    dots = [f"presence:{each.pk}" for each in (people["member"], visited.host)]
    socket.send("watch", topics=["lobby", f"chat:{visited.id}", *dots])
    assert socket.receive()["member"] == visited.host.pk
    site.request("POST", "/api/tables", people["member"], json={"game": "reversi", "seats": 2})
    site.table_socket(visited.id, visited.host).send("chat", text="Hello")
    heard = socket.receive()
    while heard["type"] == "presence":
        assert heard["member"] == visited.host.pk
        heard = socket.receive()
    assert heard == {"type": "changed", "topic": f"chat:{visited.id}"}

    actions.change_site(members_only=True)
    wrong, opened = [], []
    for by_token, headers in ((False, browser), (True, bearing_token(visited.guest))):
        for pattern, consumer in sockets(SOCKETS).items():
            if names_a_table(pattern) or by_token:
                with pytest.raises(InvalidStatus, match="403"):
                    site.socket(pattern % samples, headers=headers)
            if names_a_table(pattern) or not by_token:
                opened.append(site.socket(pattern % {"table_id": visited.id}, headers=headers))
                for kind, handler in consumer.handlers.items():
                    is_refused = bool(refusals_of(opened[-1], kind) & {*TURNED_AWAY})
                    if is_refused == handler.audience.includes_guests:
                        wrong.append((by_token, pattern, kind))
    assert wrong == []
    lobby.send_away(visited.host, visited.id, visited.guest.pk)
    for socket in opened:
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.until("a message that never comes")


def refusals_of(socket, kind, **fields):
    """Messages are answered in order, so the answer to a last, unknown one ends the wait."""
    socket.send(kind, **fields)
    socket.send("no such type")
    codes = set()
    while "does not know" not in (answer := socket.receive()).get("message", ""):
        if answer["type"] == "refused":
            codes.add(answer["code"])
    return codes
