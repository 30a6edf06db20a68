"""Finds every request that the site takes, with no list to keep up to date.

Routes come from the URL table, and sound values from the forms on the pages. The names of other
fields, query parameters and headers come from watching which ones a view asks for.
"""

import re
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache as remembered
from html.parser import HTMLParser
from unittest.mock import patch
from urllib.parse import parse_qsl, unquote, urlencode, urljoin, urlsplit

from django.core.cache import cache
from django.db import transaction
from django.http import QueryDict
from django.http.request import HttpHeaders
from django.test import Client
from django.urls import Resolver404, resolve

from accounts.permissions import Audience
from fairtable.foundation.limits import rates
from tests.support.routes import routes

NOT_THE_VIEWS = {"csrfmiddlewaretoken", "once"}
SOUND_FOR_TYPE = {
    "number": "2",
    "email": "a@club.example",
    "url": "https://club.example",
    "password": "a few unrelated words",
    "date": "2040-01-01",
    "time": "20:00",
    "datetime-local": "2040-01-01T20:00",
    "checkbox": "on",
}
# Parsing only these is several times quicker than parsing a page.
_LINK_OR_CONTROL = re.compile(
    r"<(?:(?:a|form|input|textarea|select|option|button)\b|\w[^<>]* (?:hx-|data-live-url))[^<>]*>"
)
_STAFF = {Audience.MODERATOR: ("moderator", "owner"), Audience.OWNER: ("owner",)}


@dataclass
class Target:
    client: Client
    method: str
    path: str
    query: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)

    def send(self):
        """Whatever the request did is undone."""
        client, cookies = self.client, deepcopy(self.client.cookies)
        client.raise_request_exception = False
        address = f"{self.path}?{urlencode(_given(self.query), doseq=True)}"
        headers = _given(self.headers)
        with transaction.atomic():
            if self.method == "GET":
                answer = client.get(address, headers=headers)
            elif files := _given(self.files):
                answer = client.post(address, _given(self.fields) | files, headers=headers)
            else:
                body = urlencode(_given(self.fields), doseq=True)
                kind = "application/x-www-form-urlencoded"
                answer = client.post(address, body, kind, headers=headers)
            transaction.set_rollback(True)
        client.cookies = cookies
        cache.clear()
        rates.forget_all()
        return answer


def _given(values):
    return {name: value for name, value in values.items() if value is not None}


class Page(HTMLParser):
    """Its links, and each way to send each of its forms as (method, address, fields, files)."""

    def __init__(self, path, html, sound_text):
        super().__init__()
        self.path, self.sound_text, self.links, self.forms = path, sound_text, [], []
        self._fields, self._files, self._select = {}, {}, None
        self.feed("".join(_LINK_OR_CONTROL.findall(html)))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        link = found.get("hx-get") or found.get("data-live-url")
        if link := link or (tag == "a" and found.get("href")):
            self.links.append(urljoin(self.path, link))
        if tag == "form":
            self._fields, self._files = {}, {}
            method = "POST" if "hx-post" in found else found.get("method", "GET").upper()
            self._add_form(method, found.get("hx-post") or found.get("action") or "")
        elif address := found.get("formaction") or found.get("hx-post"):
            self._add_form("POST", address)
        if tag == "option" and found.get("value") and self._select:
            self._fields[self._select] = found["value"]
        elif tag in ("input", "textarea", "select", "button") and (name := found.get("name")):
            self._select = name
            if found.get("type") == "file":
                self._files[name] = None
            elif name not in NOT_THE_VIEWS:
                sound = SOUND_FOR_TYPE.get(found.get("type"), self.sound_text)
                self._fields.setdefault(name, found.get("value") or sound)

    def _add_form(self, method, address):
        self.forms.append((method, urljoin(self.path, address), self._fields, self._files))


@remembered
def route_of(address):
    parts = urlsplit(address)
    try:
        return None if parts.netloc or parts.scheme else resolve(unquote(parts.path)).route
    except Resolver404:
        return None


def find_targets(people, samples, addresses):
    """`samples` stand for the routes' parameters. `addresses` are pages in some state of note.

    `people` has a client for each role. Each comes with the start of the addresses that it visits.
    """
    samples = defaultdict(lambda: "1", samples)
    audiences = {route.pattern % samples: route.audience for route in routes() if not route.is_api}
    targets, only_for_posts = {}, set()
    for role, (client, part) in people.items():
        # tests/test_permissions.py tries each route on those who may not use it.
        paths = [path for path in audiences if role in _STAFF.get(audiences[path], [role])]
        walk = Walk(client, part, samples["name"], only_for_posts)
        for target in walk.targets([*addresses], paths):
            names = (*target.query, *target.fields)
            targets.setdefault((target.method, route_of(target.path), *names), target)
    posted_to = {route for method, route, *_names in targets if method == "POST"}
    unlisted = [path for path in audiences if route_of(path) not in posted_to]
    clients = [client for client, _part in people.values()]
    return [*targets.values(), *filter(None, (_first_allowed(clients, path) for path in unlisted))]


@dataclass
class Walk:
    client: Client
    part: str | tuple[str, ...]
    sound_text: str
    only_for_posts: set[str]  # routes, which every walk adds to

    def targets(self, addresses, paths):
        """Real links come first, since they lead to real rows."""
        always, visited = {*addresses}, set()
        while addresses or paths:
            address = (addresses or paths).pop(0)
            if not address.startswith(self.part) or address.startswith("/api/"):
                continue
            if (route := route_of(address)) is None or route in self.only_for_posts:
                continue
            link = _target(self.client, "GET", address)
            if (place := (address if address in always else route, *link.query)) in visited:
                continue
            visited.add(place)
            answer = link.send()
            if answer.status_code == 405:
                self.only_for_posts.add(route)
            if answer.status_code in (200, *range(500, 600)):
                yield link
            if answer.status_code == 200 and "html" in answer.get("Content-Type", ""):
                page = Page(link.path, answer.text, self.sound_text)
                addresses += page.links
                for method, action, fields, files in page.forms:
                    if method in ("GET", "POST") and route_of(action):
                        yield _target(self.client, method, action, fields, files)


def _target(client, method, address, fields=(), files=()):
    parts = urlsplit(address)
    query = dict(parse_qsl(parts.query))
    if method == "GET":
        return Target(client, method, parts.path, query | dict(fields))
    return Target(client, method, parts.path, query, dict(fields), files=dict(files))


def _first_allowed(clients, path):
    """For a route that no form on the pages posts to just now."""
    for client in clients:
        answer = (target := Target(client, "POST", path)).send()
        if answer.status_code != 403 and "/login/" not in answer.get("Location", ""):
            return target if answer.status_code != 405 else None
    return None


def send_and_learn_its_names(target):
    """Adds the fields and headers that its view asks for to the target. Returns the answer."""
    with _watching() as (asked, headers):
        answer = target.send()
    request = answer.wsgi_request
    for values, name in asked:
        if name not in NOT_THE_VIEWS:
            if values is request.GET:
                target.query.setdefault(name, None)
            elif values is request.POST and target.method == "POST":
                target.fields.setdefault(name, None)
    target.headers = dict.fromkeys(headers)
    return answer


@contextmanager
def _watching():
    asked, headers = [], []

    def watch(kind, method, note):
        original = getattr(kind, method)

        def watched(self, name, *arguments, **options):
            note(self, name)
            return original(self, name, *arguments, **options)

        return patch.object(kind, method, watched)

    with ExitStack() as patches:
        for method in ("__getitem__", "__contains__", "getlist"):
            patches.enter_context(watch(QueryDict, method, lambda *pair: asked.append(pair)))
        patches.enter_context(watch(HttpHeaders, "__getitem__", lambda _, n: headers.append(n)))
        yield asked, headers
