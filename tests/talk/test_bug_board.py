from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions import silence
from fairtable.talk.bugs import actions, queries
from fairtable.talk.bugs.models import LONGEST_POST, Bug, Status
from tests.pages.design.test_stale_pages import Tab
from tests.support.results import signed_in


@pytest.fixture
def north(new_member):
    return new_member()


def report(member, title, text="It happened twice."):
    return actions.report(member, title, text)


def test_a_report_from_a_table_keeps_the_move_at_which_it_was_begun(new_game):
    game = new_game(3)
    browser, path = signed_in(game.players[0]), f"/bugs/new/?table={game.id}"
    game.move()
    begun = browser.get(path).context["form"].initial
    game.move()
    browser.post(path, {"title": "Stuck", "text": "Help", **begun}, HTTP_USER_AGENT="Lynx/2.9")
    post = Bug.objects.get().posts.get()
    assert (post.table_id, post.version, post.browser) == (game.id, 1, "Lynx/2.9")


def test_only_moderators_see_the_browser_and_a_private_table(new_game, new_member):
    game = new_game(3, private=True)
    path = actions.report(
        game.players[0], "Stuck", "Help", "Lynx/2.9", game.table
    ).get_absolute_url()
    for secret in ("Lynx", game.id):
        assert secret not in signed_in(new_member()).get(path).text
        assert secret in signed_in(new_member(is_moderator=True)).get(path).text


def test_search_needs_every_word_in_the_title_or_a_post(north):
    clock, _other = report(north, "Clock freezes", "On my phone"), report(north, "Clock is ugly")
    assert list(queries.matching(queries.board(), "PHONE clock")) == [clock]


def test_similar_reports_share_words_whatever_their_endings(north):
    close, far = report(north, "The clock freezes after a merger"), report(north, "Clock too small")
    report(north, "The avatar is blurry")
    assert queries.similar_to("the clocks keep freezing") == [close, far]
    assert queries.similar_to("") == []


def test_me_too_counts_once_and_followers_are_told_the_status(north, new_member):
    bug, east, south = report(north, "Clock freezes"), new_member(), new_member()
    for member in (east, east, south):
        signed_in(member).post(f"/bugs/{bug.pk}/me-too/")
    assert queries.board().get().affected == 3
    signed_in(south).post(f"/bugs/{bug.pk}/unfollow/")
    signed_in(new_member(is_moderator=True)).post(f"/bugs/{bug.pk}/status/", {"status": "fixed"})
    assert [[each.text for each in m.notifications.all()] for m in (north, east, south)] == [
        ["The bug “Clock freezes” is fixed."],
        ["The bug “Clock freezes” is fixed."],
        [],
    ]


def test_a_member_cannot_set_a_status(north):
    bug = report(north, "Clock freezes")
    assert signed_in(north).post(f"/bugs/{bug.pk}/status/", {"status": "fixed"}).status_code == 403
    assert Bug.objects.get().status == Status.NEW


def test_a_muted_member_cannot_post_and_keeps_their_text(north):
    silence(north, timezone.now() + timedelta(days=1))
    page = signed_in(north).post("/bugs/new/", {"title": "Stuck", "text": "A long story"}).text
    assert "muted you" in page
    assert "A long story" in page
    assert not Bug.objects.exists()


def test_a_line_break_counts_as_one_character(north):
    text = "a\r\n" * (LONGEST_POST // 2)
    assert signed_in(north).post("/bugs/new/", {"title": "Long", "text": text}).status_code == 302


def test_hiding_the_first_post_takes_the_bug_off_the_board(north, client):
    bug = report(north, "Rude title")
    actions.set_hidden(actions.reply(north, bug, "Rude reply"), True)
    assert "Rude reply" not in client.get(bug.get_absolute_url()).text
    assert "Rude title" in client.get("/bugs/").text
    actions.set_hidden(bug.posts.first(), True)
    assert "Rude title" not in client.get("/bugs/").text
    assert bug.get_absolute_url() not in client.get("/bugs/").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/bugs/?q=%25_&page=-1", 200),
        ("/bugs/similar/?title=abc%00", 400),
        ("/bugs/new/?table=%C3%A9", 404),
        (f"/bugs/{10**30}/", 404),
    ],
)
def test_odd_addresses_get_an_ordinary_answer(north, path, status):
    assert signed_in(north).get(path).status_code == status


def test_reply_also_sets_the_status_that_the_moderator_chose(north, new_member):
    bug = report(north, "Clock freezes")
    tab = Tab(new_member(is_moderator=True), bug.get_absolute_url())
    tab.press("Reply", status="fixed", text="Mended today.")
    latest = bug.posts.last()
    assert (Bug.objects.get().status, latest.new_status) == (Status.FIXED, Status.FIXED)
    assert latest.text == "Mended today."


def test_a_reply_from_an_old_page_leaves_a_status_that_it_did_not_touch(north, new_member):
    bug, judge = report(north, "Clock freezes"), new_member(is_moderator=True)
    tab = Tab(judge, bug.get_absolute_url())
    actions.set_status(judge, bug, Status.FIXED)
    tab.press("Reply", status="new", text="Thank you.")
    assert (Bug.objects.get().status, bug.posts.last().text) == (Status.FIXED, "Thank you.")


def test_a_member_cannot_set_a_status_with_a_reply(north):
    bug = report(north, "Clock freezes")
    signed_in(north).post(f"/bugs/{bug.pk}/reply/", {"status": "fixed", "text": "Gone."})
    assert Bug.objects.get().status == Status.NEW
