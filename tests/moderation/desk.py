"""Shorthand for the steps that most of these stories share."""

from contextlib import contextmanager
from html import unescape

import pytest
from django.test import Client

from fairtable.foundation.refused import Refused
from fairtable.moderation.actions import deciding, reporting, sanctioning
from fairtable.moderation.address_filter import address_filter
from fairtable.moderation.evidence import Pointer


def browser(member=None, address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    if member:
        client.force_login(member)
    return client


def read(member, path):
    answer = browser(member).get(path)
    assert answer.status_code == 200
    return text_of(answer)


def text_of(answer):
    return unescape(answer.content.decode())


def case_about(accused, reporter, reason="insult", text="", **pointer):
    return reporting.report(reporter, accused, reason, text, Pointer(**pointer)).case


def sanction(moderator, member, rule="insult", **measures):
    case = deciding.open_case(moderator, member)
    given = deciding.sanction(moderator, case, deciding.Decision(rule, **measures))
    member.refresh_from_db()
    return given


def overturn(moderator, given):
    sanctioning.hear(
        moderator, sanctioning.appeal(given, "It was a joke between friends."), granted=True
    )
    given.member.refresh_from_db()


def seen_at(address, *members, device=None):
    for member in members:
        address_filter.note(member.pk, address)
        if device:
            address_filter.note(member.pk, device, is_device=True)
    address_filter.save_notes()


def notices(member):
    return [notice.text for notice in member.notifications.order_by("id")]


@contextmanager
def refused(code):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.code == code
