"""The server draws a page's part once for a change, and sends it to all who watch."""

import gzip
from base64 import b64decode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts.models import Site
from fairtable.lobby.actions.blocking import block
from fairtable.presence.handshake import Caller
from fairtable.presence.part_watchers import drawn_for
from fairtable.talk.chat.actions import post_line
from fairtable.talk.chat.panel import RoomChat
from fairtable.tournaments.actions import entering
from tests.support.browsers import PHONE


def unpacked(regions):
    return "".join(gzip.decompress(b64decode(region)).decode() for region in regions)


def sent(topic, *members, language="en"):
    """By member. Whoever is refused is left out."""
    callers = {each: Caller(each, None, "", language, in_browser=True) for each in members}
    return {who: unpacked(own.values()) for who, own in drawn_for(topic, callers)[0].items()}


def test_each_reader_is_sent_their_own_step_and_only_organisers_a_proposal(contest, organiser):
    night = contest(4, table_size=2, previews_seating=True).start()
    player = night.players[0]
    pages = sent(f"drawn:tournament:{night.id}", organiser, player, None)
    assert ["See the seating" in page for page in pages.values()] == [True, False, False]
    assert ["Leave the tournament" in page for page in pages.values()] == [False, True, False]
    assert ["Sign in to enter" in page for page in pages.values()] == [False, False, True]
    assert not any("round-table" in page for page in pages.values())
    assert "Quitter" in sent(f"drawn:tournament:{night.id}", player, language="fr")[player]


def test_nobody_is_sent_a_part_that_they_could_not_fetch(contest, organiser):
    topic = f"drawn:tournament:{contest().id}"
    Site.objects.update(members_only=True)
    assert list(sent(topic, organiser, None)) == [organiser]
    assert sent("drawn:tournament:missing", organiser) == {}


def test_a_rooms_chat_is_sent_as_each_would_fetch_it_and_a_tables_to_nobody(contest, organiser):
    night = contest(4, game="hearts").start()
    (author, blocker, blocked, other), room = night.players, night.tournament.room_id
    block(blocker, author)
    block(author, blocked)
    post_line(author, room, "Good luck")
    chats = sent(f"drawn:chat:{room}", other, author, blocker, blocked, organiser, None).values()
    assert ["Good luck" in chat for chat in chats] == [True, True, False, False, True, True]
    assert ["Report" in chat for chat in chats] == [True, False, False, False, True, False]
    assert ["Hide" in chat for chat in chats] == [False, False, False, False, True, False]
    assert sent(f"drawn:chat:{night.tables[0].row.game_id}", author) == {}


@pytest.mark.parametrize("first", ["author", "other"])
def test_a_line_said_during_a_drawing_is_sent_to_nobody_who_blocked_its_author(contest, first):
    night = contest(3)
    who = dict(zip(["author", "blocker", "other"], night.players, strict=True))
    block(who["blocker"], who["author"])
    part = RoomChat(room := night.tournament.room_id, night.players)
    post_line(who["author"], room, "Good luck")
    for reader in (who[first], who["blocker"]):  # the first stands for all who are like them
        [(template, panel)] = part.regions(reader).items()
        chat = part.draw(template, panel, part.topic)
    assert "Good luck" not in chat
    assert "Good luck" in sent(part.topic, who["other"])[who["other"]]


def test_more_watchers_cost_no_more_queries(contest):
    night, counts = contest(12).start(), []
    night.type_result(night.tables[0])
    for watchers in (night.players[:1], night.players[:1], night.players):
        with CaptureQueriesContext(connection) as queries:
            pages = sent(f"drawn:tournament:{night.id}", *watchers)
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert sum("You are at table" in page for page in pages.values()) == 8


@pytest.mark.slow
def test_a_socket_is_sent_only_the_regions_that_changed_for_it(site, contest, new_member):
    night, topic = contest(2), "drawn:tournament:{}"
    socket = site.socket("/ws/site/", night.players[0])
    socket.send("watch", topics=[topic.format(night.id), topic.format("missing")])
    first = {message["type"]: message for message in (socket.receive(), socket.receive())}
    assert first["changed"]["topic"] == topic.format("missing")
    assert "You are checked in." in unpacked(first["drawn"]["regions"])
    site.request("POST", f"/api/tournaments/{night.id}/join", late := new_member())
    [region] = socket.until("drawn")["regions"]
    assert late.name in unpacked([region])
    for refused in (["drawn:nothing:"], [topic.format(each) for each in range(9)]):
        socket.send("watch", topics=refused)
        assert socket.until("refused")["code"] in ("bad_topic", "too_many")


@pytest.mark.slow
def test_a_watcher_fetches_nothing_and_is_not_disturbed(browsers, contest, new_member):
    night = contest(2)
    ann, site = night.players[0], browsers.site
    page = browsers.open(f"/tournaments/{night.id}/", ann, PHONE)
    entrants, fetched = page.locator(".entrants li"), []
    page.on("request", lambda request: request.url == page.url and fetched.append(request))
    page.get_by_text("Your team, if you play for one").click()
    page.fill("#team-name", "Owls")
    page.fill("#chat-text", "Half a sente")
    page.locator("#step-leave").hover()
    page.mouse.down()
    site.request("POST", f"/api/tournaments/{night.id}/join", new_member(), json={"team": "Bats"})
    page.wait_for_timeout(1000)
    assert entrants.count() == 2
    page.mouse.move(0, 0)
    page.mouse.up()
    expect(entrants).to_have_count(3)
    expect(page.locator("#teams option")).to_have_count(1)
    expect(page.locator("#chat-text")).to_have_value("Half a sente")
    assert fetched == []
    page.locator("#own-team").get_by_role("button", name="Save").click()
    expect(entrants.first).to_contain_text("Owls")

    entering.join(new_member(), night.id)
    site.request("POST", f"/api/tournaments/{night.id}/start", night.organiser)
    expect(page.locator(".standings .is-you")).to_contain_text(ann.name)
    expect(page.locator(".round-table.is-you")).to_have_count(1)
