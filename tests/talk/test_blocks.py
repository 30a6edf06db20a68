from functools import partial

import pytest

from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import blocking
from fairtable.lobby.queries import invitations_for
from fairtable.pages.own_data.actions import delete_account
from fairtable.pages.own_data.export import everything_about
from fairtable.play.moving.uptime import now
from fairtable.tables.models import Origin, Table
from fairtable.talk.blocks.models import Block
from fairtable.talk.blocks.queries import pairs_kept_apart
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.chat.actions import post_line
from fairtable.talk.chat.queries import deaf_to, history
from fairtable.talk.conversations.actions import send
from fairtable.talk.conversations.queries import unread_by
from fairtable.talk.friends import actions as friends
from fairtable.talk.friends.queries import friend_ids, requests_to
from tests.support.refusals import refused
from tests.support.results import elos, scores, signed_in


@pytest.fixture
def blocker(new_member):
    return new_member("north")


@pytest.fixture
def blocked(new_member):
    return new_member("east")


@pytest.fixture
def host(new_member):
    return new_member("south")


@pytest.fixture
def block(blocker, blocked):
    return lambda: signed_in(blocker).post("/api/players/east/block").json()


def reads(member, place=None):
    return [line.text for line in history(place, member)]


def table_of(host, *guests, seats=3, **terms):
    table = lobby.open_table(host, lobby.TableRequest("acquire", seats, **terms), by_program=True)
    for guest in guests:
        lobby.join(guest, table.id, by_program=True)
    return table.id


def state_and_seats(table_id):
    table = Table.objects.get(id=table_id)
    return table.state, {seat.name for seat in table.seats.all()}


def test_neither_reads_nor_writes_to_the_other(block, blocker, blocked, host):
    friends.befriend(blocker, blocked)
    friends.befriend(blocked, blocker)
    assert block() == {"player": "east", "blocked": True}
    assert friend_ids(blocker) == []
    for one, other in ((blocker, blocked), (blocked, blocker)):
        assert deaf_to(post_line(one, None, f"@{other.name} hello")) == [other.pk]
        message = {"to": other.name, "text": "Hello"}
        assert signed_in(one).post("/api/messages", message, "application/json").status_code == 403
        bug = bugs.report(one, "A bug", "A taunt")
        assert "A taunt" not in signed_in(other).get(bug.get_absolute_url()).text
    friends.befriend(blocked, blocker)
    lobby.invite(blocked, table_of(blocked), blocker)
    assert (requests_to(blocker), list(invitations_for(blocker))) == ([], [])
    assert (reads(blocker), reads(blocked)) == (["@east hello"], ["@north hello"])
    assert len(reads(host)) == 2
    assert "@east hello" not in signed_in(blocked).get("/report/?player=north").text
    signed_in(blocker).post("/api/players/east/unblock")
    assert len(reads(blocker)) == len(reads(blocked)) == 2


def test_the_blocked_can_neither_sit_nor_write_at_the_blockers_table(block, blocker, blocked):
    table_id = table_of(blocker, blocked)
    block()
    assert state_and_seats(table_id) == ("open", {"north"})
    later = table_of(blocker)
    with refused("not_for_you"):
        lobby.join(blocked, later)
    with refused("spectator"):
        post_line(blocked, later, "Let me in")


def test_at_anothers_table_the_game_waits_for_the_blocker_to_agree(block, blocker, blocked, host):
    block()
    table_id = table_of(host, blocker, blocked)
    assert signed_in(host).post(f"/api/tables/{table_id}/start").status_code == 202
    lobby.confirm(blocker, table_id)  # being ready is not agreeing
    browser, page = signed_in(blocker), f"/tables/{table_id}/"
    assert "Will you play with east?" in browser.get(page).text
    assert "blocked" not in signed_in(blocked).get(page).text.partition("<main")[2]
    browser.post(f"{page}agree/", {"player": "someone who has since left"})
    assert state_and_seats(table_id)[0] == "open"
    browser.post(f"{page}agree/", {"player": "east"})
    assert state_and_seats(table_id)[0] == "playing"
    post_line(blocker, table_id, "Hello")
    assert reads(blocked, table_id) == []
    again = table_of(host, blocker, blocked)
    assert lobby.start(host, again).state == "open"


@pytest.mark.parametrize(("speed", "minutes"), [("normal", 2), ("day", 24 * 60)])
def test_a_blocker_who_does_not_agree_gives_up_their_seat_for_nothing(
    clock, block, blocker, blocked, host, speed, minutes
):
    block()
    table_id = table_of(host, blocker, blocked, speed=speed)
    if speed == "normal":
        lobby.start(host, table_id)
    assert "Agree to play" in blocker.notifications.get().text
    clock.advance(minutes=minutes, seconds=-30)
    assert state_and_seats(table_id) == ("open", {"north", "east", "south"})
    clock.advance(seconds=60)
    assert state_and_seats(table_id) == ("open", {"east", "south"})
    assert (scores([blocker]), elos([blocker])) == ([75], [1500])
    assert "It cost you nothing" in blocker.notifications.latest("id").text
    assert lobby.start(host, table_id).state == "playing"


def test_a_turn_based_game_starts_once_the_blocker_agrees(block, blocker, blocked, host):
    block()
    table_id = table_of(host, blocked, blocker, speed="day")
    signed_in(blocker).post(f"/api/tables/{table_id}/agree")
    assert state_and_seats(table_id)[0] == "playing"


def test_a_tournament_keeps_them_apart_where_it_can_and_else_seats_them(block, blocker, blocked):
    block()
    assert (blocked.pk, blocker.pk) in pairs_kept_apart([blocker.pk, blocked.pk])
    seats = [lobby.ArrangedSeat(blocker), lobby.ArrangedSeat(blocked)]
    table = lobby.start_arranged(lobby.TableRequest("reversi", 2), seats, Origin.TOURNAMENT, now())
    assert table.state == "playing"


def test_a_block_during_a_game_works_both_ways(block, blocker, blocked, new_game):
    game = new_game([blocker, blocked])
    post_line(blocker, game.id, "Before")
    block()
    post_line(blocked, game.id, "Your move")
    assert deaf_to(post_line(blocker, game.id, "After")) == [blocked.pk]
    assert reads(blocker, game.id) == ["After", "Before"]
    assert reads(blocked, game.id) == ["Your move", "Before"]
    lobby.leave(blocker, game.id)
    assert game.table.ending == "conceded"


def test_blocking_a_moderator_does_not_hide_spam_from_the_chats_history(blocker, new_member):
    moderator = new_member("judge", is_moderator=True)
    blocking.block(blocker, moderator)
    post_line(blocker, None, "Cheap watches")
    assert "Cheap watches" in signed_in(moderator).get("/chat/lobby/").text


def test_the_list_its_limit_and_a_members_data(block, blocker, blocked, host, monkeypatch):
    monkeypatch.setattr(blocking, "MOST_BLOCKED", 1)
    assert block() == block()
    for other, code in ((blocker, "yourself"), (host, "too_many")):
        with refused(code):
            blocking.block(blocker, other)
    page = signed_in(blocker).get("/settings/blocked/").text
    assert "/players/east/unblock/" in page
    assert everything_about(blocker)["people"]["blocked"] == ["east"]
    assert everything_about(blocked)["people"]["blocked"] == []
    delete_account(blocked)
    assert not Block.objects.exists()


@pytest.mark.parametrize("victim_blocks", [True, False])
def test_what_was_written_before_a_block_can_be_read_and_reported(blocker, blocked, victim_blocks):
    victim, bully = (blocker, blocked) if victim_blocks else (blocked, blocker)
    message = send(bully, victim, "A private threat")
    post_line(bully, None, "A public taunt")
    blocking.block(blocker, blocked)
    browser = signed_in(victim)
    assert f"/messages/{bully.name}/" in browser.get("/messages/").text
    assert f"message={message.pk}" in browser.get(f"/messages/{bully.name}/").text
    assert "A public taunt" in browser.get(f"/report/?player={bully.name}").text
    browser.post(f"/report/?player={bully.name}&message={message.pk}", {"reason": "insult"})
    assert victim.reports.get().exhibits.get().quotes[0]["text"] == "A private threat"


def test_the_inbox_does_not_press_a_blocked_members_words_on_the_blocker(block, blocker, blocked):
    send(blocked, blocker, "A private threat")
    block()
    assert "A private threat" not in signed_in(blocker).get("/messages/").text
    assert not unread_by(blocker.pk)


def test_blocking_does_not_hide_ones_earlier_posts_from_the_blocked(block, blocker, blocked):
    bug = bugs.report(blocker, "A bug", "A taunt")
    block()
    assert "A taunt" in signed_in(blocked).get(bug.get_absolute_url()).text


def test_a_moderators_answer_on_a_bug_passes_a_block_and_no_other_reply_does(
    block, blocker, blocked, new_member
):
    moderator = new_member("judge", is_moderator=True)
    bug = bugs.report(blocker, "A bug", "It froze.")
    block()
    blocking.block(blocker, moderator)
    bugs.reply(blocked, bug, "A taunt")
    assert not blocker.notifications.exists()
    bugs.reply(moderator, bug, "Which browser?")
    assert blocker.notifications.exists()
    page = signed_in(blocker).get(bug.get_absolute_url()).text
    assert ("Which browser?" in page, "A taunt" in page) == (True, False)


@pytest.mark.parametrize("write", [blocking.block, friends.befriend, partial(send, text="Hello")])
def test_nothing_is_stored_about_an_account_that_was_deleted_meanwhile(blocker, blocked, write):
    delete_account(Member.objects.get(pk=blocked.pk))
    for one, other in ((blocker, blocked), (blocked, blocker)):
        with pytest.raises(Refused):
            write(one, other)


def test_the_report_form_does_not_quote_what_a_block_keeps_from_its_reader(block, blocker, blocked):
    block()
    line, bug = post_line(blocker, None, "A secret"), bugs.report(blocker, "A bug", "A secret")
    browser = signed_in(blocked)
    for pointer in (f"line={line.pk}", f"post={bug.posts.get().pk}"):
        answer = browser.get(f"/report/?player=north&{pointer}")
        assert (answer.status_code, "A secret" in answer.text) == (404, False)
    assert "/report/" not in browser.get(bug.get_absolute_url()).text
