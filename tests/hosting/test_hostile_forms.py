"""Sends awkward values to every field, query parameter, header and part of an address."""

import json
import random
from collections import defaultdict
from dataclasses import replace
from itertools import product
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import path, resolve

from fairtable import urls
from fairtable.foundation.limits import rates
from fairtable.wiring.api import api
from tests.accessibility.club import Club
from tests.hosting.inputs import AWKWARD, AWKWARD_BYTES, AWKWARD_FILES, LONGER
from tests.hosting.targets import find_targets
from tests.support.routes import Route
from tests.support.site import token_of

# Every request is asked for these, so they are tried on a few routes and not on each.
COMMON_HEADERS = {"host", "cookie", "origin", "sec-fetch-site", "authorization", "hx_request"}


def spoiled(target, chance, tries):
    """Pairs of a description and the target with one thing wrong."""

    def some(values, how_many=tries):
        return chance.sample(values, min(how_many, len(values)))

    yield "as it is", target
    for part in ("query", "fields"):
        sound = getattr(target, part)
        for name in sound:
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


def faults_in(targets, tries):
    faults = {}
    for target in targets:
        route = resolve(target.path).route
        for what, spoilt in spoiled(target, random.Random(route), tries * LONGER):
            answer = spoilt.send()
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
    found = [t for t in find_targets([client], {}, []) if t.path == "/careless/"]
    assert list(faults_in(found, tries=10)) == [("POST", "careless/", "count")]


@pytest.mark.very_slow
@pytest.mark.timeout(1800 * LONGER)
def test_nothing_gives_a_server_error_on_a_well_used_site(transactional_db):
    club = Club(evenings=1)
    tables = [f"/tables/{table}/" for table in (*club.playing, club.open.id)]
    targets = find_targets(club.people().values(), club.samples(), [*tables, *club.one_use_links()])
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
            for body, table_id in product(awkward, taking or tables):
                status_of(method, pattern, body, table_id)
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
