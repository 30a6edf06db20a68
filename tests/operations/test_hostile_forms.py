"""Walks the site as its owner, and sends awkward values to every form and link that it finds."""

from copy import deepcopy
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from django.core.cache import cache
from django.db import transaction
from django.urls import Resolver404, resolve

from accounts.models import Member
from fairtable.core.limits import rates
from fairtable.lobby import actions as lobby
from tests.operations.inputs import LONGER
from tests.support.results import signed_in
from tests.support.site import token_of

# As bytes, since a client need not send UTF-8.
AWKWARD = [b"a\0b", b"9" * 30, b"\xed\xa0\x80\xff", "²".encode(), b"-1", b"", b"x" * 9000, b"NaN"]


class Page(HTMLParser):
    def __init__(self, path, html):
        super().__init__()
        self.path, self.links, self.forms = path, [], []
        self._fields, self._select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if link := found.get("hx-get") or (tag == "a" and found.get("href")):
            self.links.append(urljoin(self.path, link))
        if tag == "form":
            self._fields = {}
            method = "post" if "hx-post" in found else found.get("method", "get").lower()
            action = urljoin(self.path, found.get("hx-post") or found.get("action") or "")
            self.forms.append((method, action, self._fields))
        elif tag == "option" and found.get("value"):
            self._fields[self._select] = found["value"]
        elif tag in ("input", "textarea", "select", "button") and found.get("name"):
            self._select = found["name"]
            blank = "1" if found.get("type") == "number" else "east"
            self._fields.setdefault(found["name"], found.get("value") or blank)


def route_of(address):
    parts = urlsplit(address)
    try:
        return None if parts.netloc or parts.scheme else resolve(parts.path).route
    except Resolver404:
        return None


def forms_reached(client, addresses):
    """One for each route and set of fields. A link with a query counts as a form."""
    forms, visited = {}, set()
    for address in addresses:
        path, query = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        if (route := route_of(address)) is None:
            continue
        found = [("get", path, query)]
        if (place := path if path.startswith("/tables/") else route) not in visited:
            visited.add(place)
            answer = client.get(address)
            assert answer.status_code < 500, address
            if "html" in answer.get("Content-Type", ""):
                page = Page(path, answer.text)
                addresses += page.links
                found += page.forms
        for method, action, fields in found:
            fields.pop("csrfmiddlewaretoken", None)
            fields.pop("once", None)
            if fields and route_of(action):
                forms.setdefault((method, route_of(action), *fields), (method, action, fields))
    return list(forms.values())


def test_no_form_or_link_gives_a_server_error(new_member, new_game, client):
    owner, east, south = new_member(), new_member(), new_member()
    Member.objects.filter(pk=owner.pk).update(is_owner=True, is_moderator=True)
    over, playing = new_game([owner, east], game="reversi"), new_game([owner, east])
    over.play_to_the_end()
    waiting = lobby.open_table(owner, lobby.TableRequest("acquire", 3))
    report = {"player": east.name, "reason": "insult", "text": "Rude."}
    bearer = {"Authorization": f"Bearer {token_of(south)}"}
    assert client.post("/api/reports", report, "application/json", headers=bearer).json()["id"]
    browser = signed_in(owner)
    tables = [f"/tables/{table.id}/" for table in (over, playing, waiting)]
    forms = [(browser, *form) for form in forms_reached(browser, ["/", *tables])]
    forms += [(client, *form) for form in forms_reached(client, ["/accounts/login/"])]
    assert len(forms) > 30

    faults = []
    for visitor, method, action, fields in forms:
        visitor.raise_request_exception = False
        for name in fields:
            for value in AWKWARD[: 2 * LONGER]:
                sent, cookies = urlencode(fields | {name: value}), deepcopy(visitor.cookies)
                with transaction.atomic():
                    if method == "post":
                        answer = visitor.post(action, sent, "application/x-www-form-urlencoded")
                    else:
                        answer = visitor.get(f"{urlsplit(action).path}?{sent}")
                    transaction.set_rollback(True)
                visitor.cookies = cookies
                cache.clear()
                rates.forget_all()
                if answer.status_code >= 500:
                    faults.append(
                        (action, name, value[:20], answer.exc_info and answer.exc_info[1])
                    )
    assert faults == []
