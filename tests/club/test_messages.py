from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import actions as accounts
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.blocking import block
from fairtable.moderation.actions import reporting
from fairtable.moderation.actions.hiding import set_quotes_hidden
from fairtable.moderation.evidence import Pointer
from fairtable.pages.own_data.actions import delete_account
from fairtable.pages.own_data.export import everything_about
from fairtable.talk.chat import actions as chat
from fairtable.talk.conversations import actions, queries
from fairtable.talk.conversations.models import LONGEST_MESSAGE, Message
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.site import token_of
from tests.support.tournaments import Contest


@pytest.fixture
def north(new_member):
    return new_member("north")


@pytest.fixture
def east(new_member):
    return new_member("east")


def told(member):
    return [each.text for each in member.notifications.filter(is_read=False).order_by("id")]


def test_the_api_sends_a_message_and_only_the_two_can_read_it(client, north, east, new_member):
    def call(member, path, **body):
        headers = {"Authorization": f"Bearer {token_of(member)}"}
        if body:
            return client.post(path, body, "application/json", headers=headers)
        return client.get(path, headers=headers)

    assert call(north, "/api/messages", to="EAST", text="Friday?").json()["from"] == "north"
    call(east, "/api/messages", to="north", text="<b>Yes</b>")
    said = call(east, "/api/messages/north").json()
    assert [(each["from"], each["text"]) for each in said] == [
        ("north", "Friday?"),
        ("east", "<b>Yes</b>"),
    ]
    assert (queries.unread_by(east).count(), queries.unread_by(north).count()) == (0, 1)
    assert call(new_member("boss", is_owner=True), "/api/messages/north").json() == []
    assert call(north, "/api/messages", to="nobody", text="Hello").status_code == 404
    assert "&lt;b&gt;Yes" in signed_in(north).get("/messages/east/").text


def test_a_run_of_messages_rings_once_and_a_late_one_stays_unread(north, east):
    first = actions.send(north, east, "One")
    second = actions.send(north, east, "Two")
    assert "2 new" in signed_in(east).get("/messages/").text
    actions.mark_read(east, north, up_to=first.pk)
    assert (queries.unread_by(east).get(), told(east)) == (second, ["north sent you a message."])
    actions.mark_read(east, north, up_to=second.pk)
    assert told(east) == []


def test_sanctions_and_closed_accounts_stop_a_message(north, east):
    tomorrow = timezone.now() + timedelta(days=1)
    with refused("yourself"):
        actions.send(north, north, "Me")
    with refused("too_long"):
        actions.send(north, east, "x" * (LONGEST_MESSAGE + 1))
    accounts.silence(north, tomorrow)
    with refused("muted"):
        actions.send(north, east, "Hello")
    accounts.remove(north)
    with refused("closed"):
        actions.send(east, north, "Hello")
    assert not Message.objects.exists()


def test_a_spammer_runs_out_of_strangers_and_then_of_messages(north, new_member):
    strangers = [new_member(f"stranger{n}") for n in range(actions.NEW_CONVERSATIONS.most + 1)]
    for stranger in strangers[:-1]:
        actions.send(north, stranger, "Buy this")
    with refused("too_fast"):
        actions.send(north, strangers[-1], "Buy this")
    for _again in range(actions.MESSAGES.most - len(strangers)):
        actions.send(north, strangers[0], "Buy this")
    with refused("too_fast"):
        actions.send(north, strangers[0], "Buy this")


def test_a_moderator_sees_a_reported_message_with_its_context_and_no_more(north, east, new_member):
    moderator = new_member("referee", is_moderator=True)
    actions.send(north, east, "An old secret")
    for number in range(queries.QUOTED_EACH_SIDE):
        actions.send(east, north, f"Context {number}")
    rude = actions.send(north, east, "Something rude")
    with refused("no_message"):
        reporting.report(moderator, north, "insult", pointer=Pointer(message=rude.pk))
    form = signed_in(east).get(f"/report/?player=north&message={rude.pk}").text
    assert "Something rude" in form
    filed = reporting.report(east, north, "insult", pointer=Pointer(message=rude.pk))
    page = signed_in(moderator).get(filed.case.get_absolute_url()).text
    assert ["Something rude" in page, "Context 0" in page, "secret" in page] == [True, True, False]

    line = chat.post_line(east, None, "A line that may share an id with the message")
    set_quotes_hidden([(quote["room"], quote["id"]) for quote in filed.exhibits.get().quotes], True)
    line.refresh_from_db()
    assert rude not in queries.between(east, north)
    assert not line.is_hidden


def test_messages_are_in_a_members_download_and_only_their_own_go_with_their_account(north, east):
    actions.send(north, east, "Hello")
    actions.send(east, north, "Goodbye")
    saved = everything_about(north)["messages"]
    assert [(each["from"], each["to"], each["text"]) for each in saved] == [
        ("north", "east", "Hello"),
        ("east", "north", "Goodbye"),
    ]
    delete_account(north)
    assert (Message.objects.get().text, told(east)) == ("Goodbye", [])
    page = signed_in(east).get(queries.page_with(Message.objects.get().recipient)).text
    assert ("Goodbye" in page, "is closed" in page, "north" in page) == (True, True, False)


@pytest.mark.parametrize("line", ["@EAST, ready?", "(@east)", "Merci @east\u00a0!", "@east… @east"])
def test_a_mention_tells_the_member_once(north, east, line):
    chat.post_line(north, None, line)
    chat.post_line(north, None, line)
    run_jobs()
    assert told(east) == ["north mentioned you in the lobby's chat."]


def test_a_mention_tells_nobody_who_may_not_or_will_not_read_it(north, east, new_member):
    south, west = new_member("south"), new_member("west")
    table = lobby.open_table(north, lobby.TableRequest("acquire", 4, private=True))
    lobby.accept_invitation(south, table.id)
    block(west, north)
    chat.post_line(north, table.id, "@east @south @north")
    chat.post_line(north, None, "@west, write to club@east or @eastern")
    run_jobs()
    assert [told(each) for each in (north, east, west)] == [[], [], []]
    assert told(south) == ["north mentioned you at a table."]


def test_a_mention_in_a_tournaments_chat_leads_there(north, east, new_member):
    tournament = Contest(new_member(is_moderator=True, name="referee")).tournament
    chat.post_line(north, tournament.room_id, "@east")
    run_jobs()
    assert east.notifications.get(kind="mention").url == tournament.get_absolute_url()
