"""Every kind of page, found by asking each of the site's routes what it answers."""

from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.template.loader import render_to_string
from django.test import Client
from django.urls import resolve

from fairtable.pages.help_pages import TOPICS
from fairtable.wiring.api import api
from games.tools.registry import GAMES
from tests.accessibility.club import BLACKLISTED
from tests.support.routes import routes

# A GET of these leads elsewhere, or needs a file that nobody has uploaded.
NOT_PAGES = {
    "/metrics",
    "/leaderboards/",
    "/accounts/with/%(provider_id)s/back/",
    "/accounts/with/discord/back/",
    "/mistakes/next/",
    "/learn/%(key)s/play/",
    "/tables/%(table_id)s/thumbs/",
    "/tables/%(table_id)s/review/progress/",
    "/avatars/%(member_id)s/%(filename)s",
    "/calendars/%(secret)s.ics",
    "/logo/%(filename)s",
    "/icon/%(filename)s",
}


@dataclass(frozen=True)
class Page:
    path: str
    person: str = "member"
    html: str = ""  # for a page that a browser on this machine cannot be brought to


def route_of(url):
    return resolve(urlsplit(url).path).route


def one_for_each_route(club, people, seen_already):
    """Fails for a route that shows nobody a page, unless it plainly is not one."""
    samples = defaultdict(lambda: "1", club.samples())
    covered = {route_of(page.path) for page in seen_already}
    pages, unreached = [], set()
    for route in routes(api=api):
        path = route.pattern % samples
        if route.is_api or route.pattern in NOT_PAGES or route_of(path) in covered:
            continue
        for person, client in people.items():
            answer = client.get(path)
            if answer.status_code == 200 and answer.getvalue().startswith(b"<!doctype"):
                pages.append(Page(path, person))
            if answer.status_code in (200, 405):
                break
        else:
            unreached.add(route.pattern)
    assert not unreached, f"Give {unreached} what they need in club.py, or add them to NOT_PAGES."
    return pages


def with_a_state_of_their_own(club):
    blocked = Client(REMOTE_ADDR=BLACKLISTED).get("/blocked/")
    assert BLACKLISTED in blocked.text
    return [
        *(Page(f"/tables/{table}/") for table in [*club.playing, club.open.id, club.closed.id]),
        Page(f"/report/?player={club.others[0].name}&table={club.just_ended}"),
        Page(f"/owner/invitations/{club.newcomer.pk}/", "owner"),
        Page("/"),
        Page("/", "owner"),
        Page("/", "visitor"),
        Page("/sanctions/", "sanctioned"),
        *(Page(link, "visitor") for link in club.one_use_links()),
        *(Page(path, person) for path, person in club.visit.pages()),
        *(Page(path, "visitor", html) for path, html in club.first_pages().items()),
        Page("/blocked/", "visitor", blocked.text),
        Page("/healthz", "visitor", Client().get("/no-such-page/").text),
    ]


def variants(club, people):
    """The same kinds of page again, with other content."""
    errors = ["403.html", "403_csrf.html", "429.html", "500.html"]
    deciders = dict(club.at_each_decision_of_acquire())
    people |= deciders  # each known by their table's id
    return [
        *(Page(f"/tables/{table}/", person=table) for table in deciders),
        *(Page(f"/tables/{table}/", "visitor") for table in [*club.playing, club.open.id]),
        *(Page(f"/tables/{over.id}/{page}") for over in club.finished for page in ("", "result/")),
        *(
            Page(f"/tables/{over.id}/replay/?move={min(30, over.moves_standing)}")
            for over in club.finished
        ),
        *(Page(f"/games/{game}/", "visitor") for game in GAMES),
        *(Page(f"/help/{topic}/", "visitor") for topic in TOPICS),
        *(Page("/healthz", "visitor", render_to_string(name)) for name in errors),
        Page(club.member.get_absolute_url()),
        Page("/settings/two-factor/", "with two factors"),
        *(Page(each.get_absolute_url()) for each in club.tournaments),
        *(Page(f"/tournaments/{each.id}/manage/", "owner") for each in club.tournaments[-1:]),
        *(Page(f"/open-a-table/?game={game}") for game in ("acquire", "spades", "werewolf")),
        Page("/tournaments/new/?game=-", "owner"),
        Page("/bugs/?show=all", "moderator"),
    ]
