"""Apprise's real plugins, sending to a stand-in on loopback."""

import json

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram

from bench.stand_ins.group_chat import ChatService
from fairtable.club import announcements
from fairtable.club.group_chats import actions, news
from fairtable.club.models import GroupChat, News
from fairtable.foundation.background.jobs import failing_jobs
from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.tournaments.actions import organising
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.tournaments import Contest

DISCORD = f"https://discord.com/api/webhooks/{'1' * 18}/{'s' * 64}"
SLACK = f"https://hooks.slack.com/services/T1JJ3T3L2/A1BRTD4JD/{'s' * 24}"
TELEGRAM = f"tgram://123456789:{'s' * 30}/-100200"
AWKWARD = "@everyone <@1> <!channel> **b** _i_ [a](b) <b>t</b> R&D"


@pytest.fixture
def stand_in(db, monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with ChatService() as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://{server.host}/discord")
        monkeypatch.setattr(NotifySlack, "webhook_url", f"http://{server.host}/slack")
        monkeypatch.setattr(NotifyTelegram, "notify_url", f"http://{server.host}/bot")
        yield server


def said(stand_in):
    run_jobs()
    return [post["content"].splitlines()[0] for post in stand_in.posts]


def test_a_members_text_is_neither_a_mention_nor_markup_on_any_service(stand_in):
    for address in (DISCORD, SLACK, TELEGRAM, stand_in.matrix):
        assert actions.send(address, AWKWARD, "http://club.example/tables/a_b/")
    discord, slack, telegram, room = stand_in.posts
    for post in stand_in.posts:
        sent = json.dumps(post, ensure_ascii=False)
        assert ("@" in sent, "<" in sent, "club.example/tables/a_b/" in sent) == (
            False,
            False,
            True,
        )
    assert r"\*\*b\*\* \_i\_ \[a\](b)" in discord["content"]
    assert (slack["mrkdwn"], slack["attachments"][0].get("mrkdwn_in")) == (False, None)
    assert (telegram["parse_mode"], "R&amp;D" in telegram["text"]) == ("HTML", True)
    assert "formatted_body" not in room


@pytest.mark.parametrize(
    "address",
    [
        "json://club.example/",
        "mailto://a:b@club.example",
        "https://discord.com.club.example/api/webhooks/1/s",
        "discord://",
        f"{DISCORD}?template=notes.json",
        f"{DISCORD}?ping=@everyone",
        f"{DISCORD}?thread=1;format=markdown",
        f"{DISCORD} json://club.example/",
        "matrix://club:secret@club.example/#room?mode=slack",
    ],
)
def test_no_other_kind_of_address_and_no_other_option_is_taken(db, address):
    with refused("bad_address"):
        actions.add(address, News.values)


def test_the_owner_adds_a_chat_and_tests_it_and_its_address_stays_secret(office, stand_in):
    page = office.post("/owner/chats/", {"address": DISCORD, "news": ["results"]}, follow=True)
    assert "s" * 64 not in page.text
    test = f"/owner/chats/{GroupChat.objects.get().pk}/test/"
    assert "Discord took the test" in office.post(test, follow=True).text
    stand_in.status = 404
    assert "did not take the test" in office.post(test).text


def test_each_kind_of_news_is_posted_once_and_nothing_private(stand_in, owner, new_game, clock):
    actions.add(DISCORD, News.values)
    announcements.announce(owner, title="Friday", text="At eight")
    for is_private in (False, True):
        game = new_game(2, game="reversi", private=is_private)
        loser = min(game.players, key=lambda player: player.pk)  # the seats are shuffled
        play.concede(loser, game.id)
        for _twice in range(2):
            lobby.open_table(loser, lobby.TableRequest("acquire", 3, private=is_private))
    news.post_tables_that_seek_players()
    assert said(stand_in) == ["Friday", "A game of Reversi is over: 1. east, 2. north"]
    clock.advance(seconds=61, sweep=False)
    for _twice in range(2):
        news.post_tables_that_seek_players()
    assert said(stand_in)[2:] == ["north has a table of Acquire with 2 free seats."]


def test_a_tournament_is_posted_when_it_opens_and_when_it_ends(stand_in, owner, new_member):
    actions.add(DISCORD, News.values)
    players = [new_member(), new_member()]
    contest = Contest(owner, players, game="reversi", name="*Cup*", table_size=2, rounds=1)
    assert said(stand_in) == [r"Open for entries: \*Cup\* (Reversi)"]
    organising.start(owner, contest.id)
    run_jobs()
    play.concede(players[0], contest.tables[0].row.game_id)
    [result] = said(stand_in)[1:]
    assert result.startswith(r"\*Cup\* is over: 1. east")


def test_a_post_that_fails_is_tried_again_and_unchosen_news_is_not_posted(stand_in, owner, clock):
    chat = actions.add(DISCORD, [News.RESULTS])
    announcements.announce(owner, title="Unwanted", text="News")
    actions.choose_news(chat, [News.ANNOUNCEMENTS])
    announcements.announce(owner, title="Wanted", text="News")
    stand_in.status = 500
    run_jobs()
    assert failing_jobs().get().last_error == "Discord did not take a post"
    stand_in.status, stand_in.posts = 200, []
    clock.advance(seconds=5, sweep=False)
    assert said(stand_in) == ["Wanted"]


def asked_for(stand_in, words):
    return [path for path in stand_in.paths if words in path]


@pytest.mark.parametrize("mistyped", [{"/join/": 404}, {"/login": 403}])
def test_a_mistyped_matrix_room_or_account_fails_the_test_and_is_not_made(stand_in, mistyped):
    stand_in.refusals = mistyped
    with refused("not_taken"):
        actions.send_test(actions.add(stand_in.matrix, News.values))
    assert asked_for(stand_in, "/createRoom") + asked_for(stand_in, "/register") == []


def test_matrix_is_signed_in_to_once_until_the_token_fails(stand_in, tmp_path):
    chat = actions.add(stand_in.matrix, News.values)
    for _post in range(3):
        actions.send_test(chat)
    assert (len(asked_for(stand_in, "/log")), len(set(asked_for(stand_in, "/send/")))) == (1, 3)
    stand_in.refusals = {"/join/": 401}
    assert not actions.send(chat.address, "Hello", "/")
    stand_in.refusals = {}
    actions.send_test(chat)
    assert len(asked_for(stand_in, "/log")) == 2
    actions.remove(chat)
    assert list((tmp_path / "group-chats").iterdir()) == []


@pytest.mark.parametrize("service", ["Discord", "Matrix"])
def test_a_service_that_says_429_holds_no_thread_and_gets_the_post_later(
    stand_in, owner, clock, service, caplog
):
    actions.add(DISCORD if service == "Discord" else stand_in.matrix, News.values)
    stand_in.refusals = {"/discord": 429, "/send/": 429}
    announcements.announce(owner, title="Friday", text="At eight")
    run_jobs()
    assert failing_jobs().get().last_error == f"{service} asked for a pause"
    assert "Traceback" not in caplog.text
    stand_in.refusals = {}
    for minutes, posts in ((9, 0), (2, 1)):
        clock.jump(minutes=minutes)
        run_jobs()
        assert len(stand_in.posts) == posts


def test_a_discord_address_may_name_a_thread_as_discord_does(stand_in):
    actions.send_test(actions.add(f"{DISCORD}?thread_id=42", News.values))
    assert stand_in.paths[0].endswith("?thread_id=42")


def test_a_post_is_written_as_it_leaves(stand_in, owner, new_member, clock):
    actions.add(DISCORD, News.values)
    corrected, deleted = (announcements.announce(owner, title="Fryday", text="8") for _ in range(2))
    table = lobby.open_table(owner, lobby.TableRequest("acquire", 4))
    clock.jump(seconds=61)
    news.post_tables_that_seek_players()
    announcements.edit(corrected, title="Friday")
    announcements.delete(deleted)
    lobby.join(new_member(), table.id)
    assert said(stand_in) == ["Friday", "boss has a table of Acquire with 2 free seats."]
