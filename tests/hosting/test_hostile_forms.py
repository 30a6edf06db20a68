"""Sends awkward values to every field, query parameter, header and part of an address."""

import json
import random
import re
import socket
from collections import defaultdict
from dataclasses import replace
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.http import HttpResponse
from django.test import Client, signals
from django.urls import path, resolve

from fairtable import urls
from fairtable.foundation.limits import rates
from fairtable.hosting.offsite import bucket
from fairtable.wiring.api import api
from tests.accessibility.club import Club
from tests.hosting.inputs import AWKWARD, AWKWARD_BYTES, AWKWARD_FILES, LONGER
from tests.hosting.targets import find_targets, send_and_learn_its_names
from tests.support.routes import Route
from tests.support.site import token_of

# Every request is asked for these, so they are tried on a few routes and not on each.
COMMON_HEADERS = {"host", "cookie", "origin", "sec-fetch-site", "authorization", "hx_request"}
# They differ from another member, or from a visitor, only in how they sign in.
ONLY_AT_THEIR_ACCOUNT = ("asked for a code", "without a password")


@pytest.fixture(autouse=True)
def _no_way_out(monkeypatch):
    """Some forms have the site call another service, such as Google or a bucket. None is there."""

    def unknown_name(*_arguments, **_options):
        raise socket.gaierror(socket.EAI_NONAME, "This test calls nobody.")

    def unreachable(*_arguments):
        raise bucket.BucketError("unreachable")

    monkeypatch.setattr(socket, "getaddrinfo", unknown_name)
    monkeypatch.setattr(bucket, "_opened", unreachable)  # its library has sockets of its own


@pytest.fixture(autouse=True)
def _no_copies_of_contexts(monkeypatch):
    """The test client would copy that of every template, down to each field's."""
    monkeypatch.setattr(signals.template_rendered, "send", lambda **_details: [])


def first_and_last_rows(names):
    """Of fields that differ only in a number, as those of a play's twenty players do."""
    rows = defaultdict(list)
    for name in names:
        rows[re.sub(r"\d+", "", name)].append(name)
    return [name for alike in rows.values() for name in dict.fromkeys([alike[0], alike[-1]])]


def spoiled(target, chance, tries):
    """Pairs of a description and the target with one thing wrong."""

    def some(values, how_many=tries):
        return chance.sample(values, min(how_many, len(values)))

    for part in ("query", "fields"):
        sound = getattr(target, part)
        for name in first_and_last_rows(sound):
            for value in some([*AWKWARD_BYTES, None, [b"1", b"x"]]):
                yield (name, value), replace(target, **{part: sound | {name: value}})
    for name in target.files:
        for content in some(AWKWARD_FILES):
            upload = SimpleUploadedFile(
                chance.choice(["a.csv", "a.xlsx", "a.png", "." * 9 + "a"]), content
            )
            yield (name, content[:20]), replace(target, files={name: upload})
    for name in sorted({name.lower() for name in target.headers} - COMMON_HEADERS):
        for value in some([v for v in AWKWARD_BYTES if not {*v} & {0, 10, 13}], tries // 2):
            yield (name, value), replace(target, headers={name: value.decode("latin-1")})
    for step in map(str, resolve(target.path).kwargs.values()):
        for value in some(AWKWARD_BYTES, tries // 2):
            yield ("path", value), replace(target, path=target.path.replace(step, quote(value), 1))


def answers_to(target, chance, tries):
    yield ("as it is",), send_and_learn_its_names(target)
    for what, spoilt in spoiled(target, chance, tries):
        yield what, spoilt.send()


def faults_in(targets, tries):
    faults = {}
    for target in targets:
        route = resolve(target.path).route
        for what, answer in answers_to(target, random.Random(route), tries * LONGER):
            if answer.status_code >= 500:
                error = answer.exc_info and repr(answer.exc_info[1])[:200]
                faults.setdefault((target.method, route, what[0]), (ascii(what)[:80], error))
    return faults


def test_a_fault_is_found_in_a_route_that_no_page_names(db, client, monkeypatch, settings):
    def careless(request):
        return HttpResponse(int(request.POST.get("count", 0)))

    monkeypatch.setattr(urls, "urlpatterns", [path("careless/", careless), *urls.urlpatterns])
    monkeypatch.setattr("tests.hosting.targets.routes", lambda: [Route("/careless/", (), None)])
    settings.ROOT_URLCONF = urls.__name__  # which makes Django read the routes again
    found = find_targets({"visitor": (client, "/careless/")}, {}, [])
    assert list(faults_in(found, tries=10)) == [("POST", "careless/", "count")]


@pytest.mark.very_slow
@pytest.mark.timeout(1800 * LONGER)
def test_nothing_gives_a_server_error_on_a_well_used_site(transactional_db):
    club = Club(evenings=1)
    tables = [f"/tables/{table}/" for table in (*club.playing, club.open.id)]
    people = {
        role: (client, ("/accounts/", "/settings/") if role in ONLY_AT_THEIR_ACCOUNT else "/")
        for role, client in club.people().items()
    }
    targets = find_targets(people, club.samples(), [*tables, *club.one_use_links()])
    assert len(targets) > 100
    assert faults_in(targets, tries=2) | faults_in_the_api(club) == {}


def faults_in_the_api(club):
    """Unlike schemathesis, this asks about real rows, and so gets past the first lookup."""
    schema, faults = api.get_openapi_schema(), {}
    client = Client(raise_request_exception=False)
    headers = {"Authorization": f"Bearer {token_of(club.member)}"}
    samples = defaultdict(lambda: "1", club.samples())

    def status_of(method, pattern, body, table_id):
        address = pattern.format_map(samples | {"table_id": table_id})
        with transaction.atomic():
            answer = client.generic(
                method, address, json.dumps(body), "application/json", headers=headers
            )
            transaction.set_rollback(True)
        rates.forget_all()
        if answer.status_code >= 500:
            faults[method, pattern] = (ascii(body)[:200], answer.exc_info)
        return answer.status_code

    for pattern, operations in schema["paths"].items():
        tables = [club.just_ended, club.playing[0], club.open.id] if "table_id" in pattern else [""]
        for method, operation in operations.items():
            sound, *awkward = bodies_for(operation, schema, samples)
            # A table that refuses the sound body, when another takes it, would read no other.
            taking = [each for each in tables if status_of(method, pattern, sound, each) < 400]
            for body in awkward:
                for table_id in taking or tables:
                    if status_of(method, pattern, body, table_id) == 422:
                        break  # the schema has refused it, before any table was read
    return faults


def bodies_for(operation, schema, samples):
    """A sound body, and then each of its fields with each awkward value."""

    def described(part):
        part = next(iter(part.get("anyOf") or part.get("allOf") or [part]))
        return (
            schema["components"]["schemas"][part["$ref"].split("/")[-1]] if "$ref" in part else part
        )

    def sound(name, part):
        by_name = {"game": samples["key"], "player": samples["name"], "to": samples["name"]}
        by_type = {"integer": 3, "number": 3, "boolean": True, "object": {}, "array": []}
        usual = by_name.get(name) or by_type.get(part.get("type"), "insult")
        return part["enum"][0] if "enum" in part else usual

    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    shape = described(content["schema"]) if content else {}
    fields = {name: described(part) for name, part in shape.get("properties", {}).items()}
    body = {name: sound(name, fields[name]) for name in shape.get("required", ())}
    yield body
    for name, part in fields.items():
        for value in [*AWKWARD, [], {}]:
            yield body | {name: value}
            inner = {key: sound(key, described(p)) for key, p in part.get("properties", {}).items()}
            for key in inner:
                yield body | {name: inner | {key: value}}
