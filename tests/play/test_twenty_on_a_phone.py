"""Twenty seats fit a phone in the waiting room, the result and the thumbs."""

from random import Random

import pytest
from playwright.sync_api import expect

from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.play.moving import loading
from reputation.models import Thumb
from tests.support.browsers import PHONE
from tests.support.guests import link_to, open_table
from tests.table.playing import button, overflow, violations

NAMES = "Ann Bartholomew Cleo Dmitri Evangeline Farid Gwen Hal Isidora Jun Kit Leopoldine Max Noor"


def height_of(page, selector):
    return page.locator(selector).bounding_box()["height"]


@pytest.mark.slow
def test_each_list_of_twenty_takes_about_one_screen(pages, new_member):
    host, *others = [new_member(name) for name in [*NAMES.split(), "W" * 20]]
    table = open_table(host, "words", 20)
    for member in others:
        lobby.join(member, table.id, by_program=True)
    secret = link_to(table, host).split("/")[2]
    for name in ("Zoë", "Mary O'Neil", "Jo", "M" * 20):
        lobby.seat_guest(secret, name, by_program=True)
    page = pages.open(table.get_absolute_url(), host, viewport=PHONE)
    assert (overflow(page)[0], violations(page)) == (0, [])
    assert height_of(page, "#seats") < PHONE["height"]
    screen = pages.open(f"/tables/{table.id}/screen/", host)
    assert overflow(screen) == [0, 0]

    lobby.seat_guest(secret, "Last", by_program=True)
    lobby.start(host, table.id)
    players, chance = [seat.member for seat in table.seats.all()], Random(0)
    while (now := loading.load(table.id)).is_playing:
        seat = now.people_to_move()[0]
        move = now.terms.rules.sample_move(now.position, seat, chance)
        play.move(players[seat], table.id, now.version, move)
    page.goto(f"/tables/{table.id}/result/")
    assert (overflow(page)[0], violations(page)) == (0, [])
    for part in (".ranks", ".many-thumbs"):
        assert height_of(page, part) < PHONE["height"]
    page.get_by_role("group", name="Your thumb for Cleo").locator("[value=up]").check()
    button(page, "Give thumbs").click()
    expect(page.get_by_text("Sealed", exact=True)).to_be_visible()
    assert sorted(Thumb.objects.values_list("verdict", flat=True)) == ["none"] * 13 + ["up"]
