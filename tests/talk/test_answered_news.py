"""What a member has answered is read, and so is not mailed. What is taken down is not quoted."""

import pytest

from fairtable.talk.bugs import actions as bugs
from fairtable.talk.bugs.models import Status
from fairtable.talk.chat import actions as chat
from fairtable.talk.friends.actions import befriend, unfriend
from tests.support.jobs import run_jobs
from tests.support.results import signed_in


@pytest.fixture
def north(new_member):
    return new_member("north")


@pytest.fixture
def east(new_member):
    return new_member("east")


def unread(member, kind):
    run_jobs()
    return [each.text for each in member.notifications.filter(kind=kind, is_read=False)]


def test_answering_a_mention_reads_it_in_that_chat_alone(north, east, new_game):
    game = new_game([north, east])
    for place in (None, game.id):
        chat.post_line(north, place, "@east, ready?")
    assert len(unread(east, "mention")) == 2
    chat.post_line(east, None, "Yes")
    assert unread(east, "mention") == ["north mentioned you at a table."]


def test_a_mention_that_is_answered_before_it_is_told_is_not_told(north, east):
    chat.post_line(north, None, "@east, ready?")
    chat.post_line(east, None, "Yes")
    assert unread(east, "mention") == []


def test_a_mention_is_read_with_its_chat(north, east, new_game):
    game = new_game([north, east])
    line, _other = (chat.post_line(north, place, "@east") for place in (game.id, None))
    run_jobs()
    signed_in(east).post(f"/api/tables/{game.id}/chat/read", {"line": line.pk}, "application/json")
    signed_in(east).get("/chat/lobby/")
    assert unread(east, "mention") == []


def test_a_mention_goes_when_its_line_is_hidden(north, east):
    line = chat.post_line(north, None, "@east is rude")
    assert unread(east, "mention")
    chat.set_hidden(line, True)
    assert unread(east, "mention") == []


@pytest.mark.parametrize("answer", [befriend, unfriend])
def test_a_friend_request_that_is_answered_is_read(north, east, answer):
    befriend(north, east)
    answer(east, north)
    assert unread(east, "friend_request") == []


def test_news_of_a_bug_is_read_on_its_page(north, east):
    bug = bugs.report(north, "It freezes", "At the end.")
    bugs.reply(east, bug, "For me too.")
    assert unread(north, "bug_status")
    signed_in(north).get(bug.get_absolute_url())
    assert unread(north, "bug_status") == []


def test_a_hidden_bug_is_neither_quoted_nor_waiting(north, new_member):
    judge = new_member("judge", is_moderator=True)
    told, waiting = (bugs.report(north, "Rude", "Words") for _bug in range(2))
    bugs.set_status(judge, told, Status.FIXED)
    for bug in (told, waiting):
        bugs.set_hidden(bug.posts.first(), True)
    assert unread(north, "bug_status") == [f"The bug “Bug {told.pk}” is fixed."]
    assert unread(judge, "desk") == []
