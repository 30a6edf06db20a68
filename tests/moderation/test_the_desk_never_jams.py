import pytest
from django.urls import reverse
from django.utils import translation

from accounts.models import Member
from fairtable.moderation.actions import deciding, hiding, sanctioning
from fairtable.moderation.models import AuditEntry, Exhibit
from fairtable.play import actions as play
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.chat.actions import post_line
from tests.moderation.desk import (
    browser,
    case_about,
    notices,
    overturn,
    read,
    refused,
    sanction,
    text_of,
)


def test_when_every_moderator_has_flagged_a_line_any_of_them_decides(owner, judge, east):
    spam = post_line(east, None, "Cheap watches")
    case_about(east, owner, "other", line=spam.pk)
    case = case_about(east, judge, "other", line=spam.pk)
    assert deciding.take_next(judge) == case
    given = deciding.sanction(judge, case, deciding.Decision("other", warn=True))
    assert AuditEntry.objects.get(deed="sanctioned").had_a_part
    appeal = sanctioning.appeal(given, "They were good watches.")
    with refused("recused"):
        sanctioning.hear(judge, appeal, granted=False)
    sanctioning.hear(owner, appeal, granted=False)


def test_a_moderator_who_reported_decides_rather_than_the_accused(owner, judge):
    case = case_about(owner, judge)
    with refused("recused"):
        deciding.dismiss(owner, case)
    deciding.dismiss(judge, case)


def test_any_moderator_hides_a_line_at_once_and_it_is_logged(judge, deputy, north, east):
    spam = post_line(east, None, "Cheap watches")
    case_about(east, judge, "other", line=spam.pk)
    hide = reverse("hide_line", args=[spam.pk])
    assert hide in read(judge, "/chat/lobby/lines/")
    assert hide not in read(north, "/chat/lobby/lines/")
    for _click in range(2):
        browser(judge).post(hide)
    assert "Cheap watches" not in read(north, "/chat/lobby/")
    assert read(deputy, "/desk/log/").count("Hid a line or a post") == 1
    assert "hidden something that you wrote" in notices(east)[0]
    browser(deputy).post(reverse("show_line", args=[spam.pk]))
    assert "Cheap watches" in read(north, "/chat/lobby/")


def test_moderators_get_a_count_and_alerts_until_the_work_is_done(judge, deputy, north, east):
    given = sanction(judge, north, warn=True)
    appeal = sanctioning.appeal(given, "No.")
    case = case_about(east, north)
    case_about(east, north, text="Again")
    bug = bugs.report(north, "It freezes", "At the end.")
    assert "Desk (3)" in read(deputy, "/help/")
    assert notices(deputy) == [
        "An appeal is waiting at the desk.",
        "A report is waiting at the desk.",
        "A new bug is waiting for a moderator.",
    ]
    sanctioning.hear(deputy, appeal, granted=False)
    deciding.dismiss(judge, case)
    bugs.set_status(judge, bug, bugs.Status.FIXED)
    assert notices(deputy) == []
    assert "Desk (" not in read(deputy, "/help/")


def test_a_reporter_reads_the_rule_and_the_reason_and_hears_of_a_reversal(
    judge, deputy, north, east, south
):
    case = case_about(east, north, "unsporting")
    given = deciding.sanction(judge, case, deciding.Decision("insult", "Name-calling.", warn=True))
    assert "under the rule “Insults”" in notices(north)[-1]
    assert "the rule “Insults”" in read(north, "/reports/")
    assert "Name-calling." in read(north, "/reports/")
    later = case_about(south, north).get_absolute_url()
    assert "Upheld before: 1 of 1" in read(judge, later)
    overturn(deputy, given)
    assert notices(north)[-1].endswith("was undone on appeal.")
    assert "Upheld before: 0 of 1" in read(judge, later)


def test_only_the_lines_that_are_ticked_are_hidden(judge, north, east):
    lines = [post_line(east, None, text) for text in ("Good evening", "Cheap watches")]
    for line in lines:
        case = case_about(east, north, "other", line=line.pk)
    form = {"chosen": "hide", "rule": "other", "read": 2, "chooses_words": "on"}
    assert "Tick the lines" in text_of(browser(judge).post(case.get_absolute_url(), form))
    browser(judge).post(case.get_absolute_url(), form | {"words": f"lobby:{lines[1].pk}"})
    chat, told = read(north, "/chat/lobby/"), read(east, "/sanctions/")
    assert ("Good evening" in chat, "Cheap watches" in chat) == (True, False)
    assert ("Good evening" in told, "Cheap watches" in told) == (False, True)
    with refused("sanctioned"):
        hiding.set_hidden(judge, lines[1], False)


def test_a_report_from_a_profile_offers_shared_games_and_chat(new_game, north, east, south):
    shared, elsewhere = new_game([north, east]), new_game([south, east], private=True)
    line = post_line(east, shared.id, "You are hopeless")
    secret = post_line(east, elsewhere.id, "A private remark")
    page = read(north, "/report/?player=east")
    assert f"table:{shared.id}" in page
    assert "You are hopeless" in page
    assert elsewhere.id not in page
    assert "A private remark" not in page
    for about in (f"table:{shared.id}", f"line:{line.pk}", f"line:{secret.pk}"):
        browser(north).post("/report/?player=east", {"reason": "insult", "about": about})
    game, words = Exhibit.objects.all()
    assert game.table_id == shared.id
    assert [quote["id"] for quote in words.quotes if quote["reported"]] == [line.pk]


@pytest.mark.parametrize(("spoken", "words"), [("fr", "avertissement"), ("en", "warning")])
def test_a_statement_is_in_the_language_of_the_members_browser(judge, east, spoken, words):
    Member.objects.filter(pk=east.pk).update(browser_language=spoken)
    with translation.override("en" if spoken == "fr" else "fr"):
        assert words in sanction(judge, east, warn=True).statement


def test_a_statement_does_not_contradict_itself(judge, east):
    statement = sanction(judge, east, mute_days=9, suspend_days=2).statement
    assert "suspended" in statement
    assert "you can play" not in statement


def test_a_suspended_member_opens_the_private_table_cited(new_game, judge, north, east, south):
    cited, other = new_game([north, east], private=True), new_game([north, south], private=True)
    post_line(east, cited.id, "You are hopeless")
    play.concede(north, cited.id)
    case = case_about(east, north, table=cited.id)
    deciding.sanction(judge, case, deciding.Decision("insult", suspend_days=3))
    link = reverse("table_result", args=[cited.id])
    assert link in read(east, "/sanctions/")
    assert "You are hopeless" in read(east, link)
    for path in (f"/tables/{cited.id}/", f"/tables/{cited.id}/replay/", f"/chat/{cited.id}/"):
        read(east, path)
    assert browser(east).get(f"/tables/{other.id}/").status_code == 401


def test_an_accused_moderator_learns_nothing_of_the_case(judge, deputy, north):
    case = case_about(judge, north)
    deciding.claim(deputy, case)
    assert notices(judge) == []
    assert "Claimed a case" in read(deputy, "/desk/log/")
    for path in ("/desk/log/", "/desk/log/?player=deputy"):
        assert "Claimed a case" not in read(judge, path)
    assert "Desk (" not in read(judge, "/desk/")
    assert browser(judge).get("/desk/figures/").context["open"]["cases"] == 0
    assert browser(judge).get(case.get_absolute_url()).status_code == 404


def test_the_owner_is_warned_before_appointing_a_suspended_member(owner, east):
    page = reverse("owner_member", args=[east.pk])
    assert "Appoint a member who is suspended?" not in read(owner, page)
    sanction(owner, east, suspend_days=3)
    assert "Appoint a member who is suspended?" in read(owner, page)


def test_a_reply_on_a_bug_tells_its_followers_once(north, east):
    bug = bugs.report(north, "It freezes", "At the end.")
    for text in ("For me too.", "In Firefox."):
        bugs.reply(east, bug, text)
    assert (notices(north), notices(east)) == (
        ["There is a new reply on a bug that you follow."],
        [],
    )


def test_setting_a_status_posts_the_typed_reply_or_keeps_it(judge, north):
    bug = bugs.report(north, "It freezes", "At the end.")
    status = reverse("set_bug_status", args=[bug.pk])
    assert "Looking." in text_of(browser(judge).post(status, {"status": "new", "text": "Looking."}))
    browser(judge).post(status, {"status": "fixed", "text": "Mended today."})
    assert "Mended today." in read(north, bug.get_absolute_url())


def test_hiding_a_first_post_leaves_the_rest_of_the_thread(judge, north, east):
    bug = bugs.report(east, "Rude title", "Rude words")
    bugs.reply(north, bug, "A useful reply")
    browser(judge).post(reverse("hide_post", args=[bug.posts.first().pk]))
    thread, board = read(north, bug.get_absolute_url()), read(north, "/bugs/")
    assert "A useful reply" in thread
    assert bug.get_absolute_url() in board
    assert "Rude" not in thread + board
