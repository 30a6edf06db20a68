import pytest

from accounts.actions import create_token, set_avatar
from fairtable.moderation import evidence
from fairtable.moderation.actions import deciding, reporting
from fairtable.moderation.models import Case, Exhibit, Report
from fairtable.play import actions as play
from fairtable.talk.bugs.models import Bug
from fairtable.talk.chat import actions as chat
from fairtable.talk.chat.models import Line
from reputation.conduct import Severity
from tests.accounts.people import upload_of
from tests.moderation.desk import (
    browser,
    case_about,
    notices,
    read,
    refused,
    seen_at,
    text_of,
)


def post(member, **body):
    headers = {"Authorization": f"Bearer {create_token(member, 'tests')}"}
    return browser().post("/api/reports", body, "application/json", headers=headers)


def test_one_player_reporting_another_twenty_times_adds_no_weight(north, east):
    ids = {
        post(north, player="east", reason="stalling", text=f"Again, {n % 2}").json()["id"]
        for n in range(20)
    }
    assert ids == {Report.objects.get().pk}
    assert Case.objects.get().weight == 1
    assert Exhibit.objects.count() == 2


def test_reports_about_one_member_gather_into_one_case(north, east, south):
    case_about(east, north, "insult")
    case_about(east, south, "leaving")
    case = Case.objects.get()
    assert (case.weight, case.severity) == (2, Severity.GRAVE)


def test_reporters_at_one_address_count_as_one(north, east, south, new_member):
    seen_at("203.0.113.7", north, south)
    for reporter in (north, south, new_member("west")):
        case_about(east, reporter)
    assert Case.objects.get().weight == 2


def test_a_report_after_the_decision_opens_a_new_case(north, east, judge):
    first = case_about(east, north)
    deciding.dismiss(judge, first)
    assert case_about(east, north) != first


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"player": "north"}, 400, "yourself"),
        ({"player": "nobody"}, 404, "no_member"),
        ({"player": "ea\0st"}, 404, "no_member"),
        ({"reason": "rudeness"}, 400, "bad_reason"),
        ({"reason": "other"}, 400, "empty"),
        ({"text": "x" * 2001}, 400, "too_long"),
        ({"text": "a\0"}, 400, "bad_text"),
        ({"text": 7}, 422, "invalid"),
        ({"table": "nowhere\0"}, 404, "no_table"),
        ({"line": 10**30}, 422, "invalid"),
        ({"line": 2**62}, 404, "no_line"),
        ({"post": 2**62}, 404, "no_post"),
    ],
)
def test_a_bad_report_is_refused_and_leaves_no_case(north, east, body, status, code):
    answer = post(north, **{"player": "east", "reason": "insult", **body})
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert not Case.objects.exists()


def test_nobody_is_reported_for_what_someone_else_did(north, east, south, new_game):
    game = new_game([north, east])
    mover = game.mover
    game.move()
    other = east if mover == north else north
    with refused("not_theirs"):
        case_about(south, north, table=game.id)
    with refused("not_theirs"):
        case_about(other, south, table=game.id, move=1)
    with refused("not_theirs"):
        case_about(east, north, line=chat.post_line(south, None, "hello").pk)
    assert case_about(mover, south, table=game.id, move=1).member == mover


def test_reports_have_limits(north, east, new_member, monkeypatch):
    monkeypatch.setattr(reporting, "MOST_EXHIBITS", 2)
    for number in range(reporting.NEW_REPORTS.most - 1):
        case_about(new_member(f"other{number}"), north)
    case_about(east, north, text="one")
    case_about(east, north, text="two")
    with refused("too_many"):
        case_about(east, north, text="three")
    with refused("too_fast"):
        case_about(new_member("last"), north)
    assert Case.objects.count() == reporting.NEW_REPORTS.most


def test_the_evidence_stays_as_it_was(north, east, judge):
    set_avatar(east, upload_of())
    east.refresh_from_db()
    picture = evidence.as_address(evidence.avatar_of(east))
    chat.post_line(north, None, "good luck")
    case = case_about(east, north, line=chat.post_line(east, None, "<b>go away</b>").pk)
    Line.objects.all().delete()
    set_avatar(east, None)
    page = browser(judge).get(case.get_absolute_url()).content.decode()
    assert "good luck" in page
    assert "&lt;b&gt;go away" in page
    assert picture in page


def test_a_post_on_the_bug_board_can_be_reported_and_hidden(north, east, judge):
    written = Bug.objects.create(title="Cheap watches").posts.create(author=east, text="Buy now")
    case = case_about(east, north, "other", post=written.pk)
    assert "Cheap watches\nBuy now" in read(judge, case.get_absolute_url())
    deciding.sanction(judge, case, deciding.Decision("other", hide_words=True))
    written.refresh_from_db()
    assert written.is_hidden
    assert "Buy now" not in text_of(browser(north).get(f"/report/?player=east&post={written.pk}"))


def test_the_form_keeps_what_was_typed(north, east):
    answer = browser(north).post("/report/?player=east", {"text": "He was rude", "reason": "?"})
    assert "He was rude</textarea>" in text_of(answer)
    assert "Give one of these reasons" in text_of(answer)


@pytest.mark.parametrize("query", ["line=x", "move=-1", f"post={10**40}", "table=%00"])
def test_a_damaged_link_says_so(north, east, query):
    assert browser(north).get(f"/report/?player=east&{query}").status_code == 400


def test_the_reporter_follows_the_report_and_is_told_the_outcome(north, east, judge):
    case = case_about(east, north)
    assert "Waiting for a moderator" in read(north, "/reports/")
    deciding.claim(judge, case)
    assert "A moderator is reading it" in read(north, "/reports/")
    deciding.dismiss(judge, case, "It was said in jest.")
    assert "It was said in jest." in read(north, "/reports/")
    assert notices(north) == ["A moderator read your report on east, and took no action."]
    assert notices(east) == []


def test_a_report_shows_typed_words_only_once_the_game_has_shown_them(new_game, judge):
    game = new_game(3, game="categories")
    writer, spy, third = game.players
    form = f"/report/?player={writer.name}&table={game.id}"

    def all_move(members, **move):
        for member in members:
            play.move(member, game.id, game.snapshot.version, move)

    def is_shown(word):
        case = case_about(writer, spy, text=str(game.table.version), table=game.id)
        return {word in read(spy, form), word in read(judge, case.get_absolute_url())}

    for word in ("Quagga", "Zebu", "Okapi"):
        all_move([writer], type="answer", answers=[word])
        assert is_shown(word) == {False}
        all_move([spy, third], type="answer", answers=[])
        assert is_shown(word) == {True}
        all_move(game.players, type="judge", strike=[])
    assert "Quagga" in read(spy, form)  # though the table no longer shows that round
    deciding.sanction(judge, writer.cases.get(), deciding.Decision("insult", hide_words=True))
    assert "Quagga" not in read(spy, form)
