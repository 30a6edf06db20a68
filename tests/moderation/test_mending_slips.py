"""What was done by mistake can be taken back, and those concerned are told."""

from django.urls import reverse

from fairtable.moderation.actions import deciding, hiding, sanctioning
from fairtable.moderation.models import Case, Exhibit, Outcome
from fairtable.moderation.queries.lists import figures, waiting_for
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.chat import actions as chat
from reputation.conduct import Severity
from tests.moderation.desk import browser, case_about, notices, overturn, read, sanction, text_of
from tests.pages.design.test_stale_pages import Tab


def withdraw(reporter):
    return browser(reporter).post(f"/reports/{reporter.reports.get().pk}/withdraw/", follow=True)


def unread(member):
    return member.notifications.filter(is_read=False).count()


def is_hidden(words):
    words.refresh_from_db()
    return words.is_hidden


def test_withdrawing_the_only_report_closes_the_case_and_calls_off_the_desk(judge, north, east):
    case = case_about(east, north, text="A private worry")
    assert "Withdraw" in read(north, "/reports/")
    assert "Your report is withdrawn." in text_of(withdraw(north))
    case.refresh_from_db()
    assert (case.outcome, notices(judge)) == (Outcome.WITHDRAWN, [])
    assert not waiting_for(judge)["cases"].exists()
    assert "A private worry" not in read(judge, case.get_absolute_url())
    assert figures(judge)["median_wait"] is None
    assert case_about(east, north) != case


def test_a_withdrawn_report_gives_a_case_neither_weight_nor_gravity(judge, north, east, south):
    case_about(east, north, "multi_account")
    case = case_about(east, south, "unsporting")
    Exhibit.objects.filter(report__reporter=north).update(avatar=b"the picture")
    assert (case.weight, case.severity) == (2, Severity.GRAVE)
    withdraw(north)
    case.refresh_from_db()
    assert (case.weight, case.severity, case.decided_at) == (1, Severity.MINOR, None)
    assert bytes(Exhibit.objects.get().avatar) == b"the picture"
    deciding.dismiss(judge, case)
    assert (len(notices(north)), len(notices(south))) == (0, 1)


def test_a_case_that_a_moderator_opened_outlives_a_withdrawn_report(judge, north, east):
    deciding.open_case(judge, east)
    case_about(east, north)
    withdraw(north)
    assert Case.objects.get().decided_at is None


def test_only_its_reporter_withdraws_a_report_and_only_while_it_is_open(judge, north, east):
    def answer_to(member, case):
        return browser(member).post(f"/api/reports/{case.reports.get().pk}/withdraw").status_code

    decided = case_about(east, north)
    assert answer_to(east, decided) == 404
    deciding.dismiss(judge, decided)
    assert answer_to(north, decided) == 409
    assert "Withdraw" not in read(north, "/reports/")
    assert answer_to(north, case_about(east, north)) == 200


def test_nobody_is_sanctioned_from_a_page_that_shows_a_withdrawn_report(judge, north, east, south):
    case_about(east, north)
    tab = Tab(judge, case_about(east, south).get_absolute_url())
    withdraw(north)
    assert "had changed" in tab.press("Decide, and go on", chosen="warn", rule="insult")
    assert not east.sanctions.exists()


def test_an_appeal_that_is_granted_is_explained_to_all(judge, deputy, north, east):
    case_about(east, north)
    appeal = sanctioning.appeal(sanction(judge, east, warn=True), "It is a quotation.")
    sanctioning.hear(deputy, appeal, granted=True, answer="The line quotes a film.")
    assert "The line quotes a film." in read(north, "/reports/")
    told = judge.notifications.get()
    assert told.text == "A sanction that you gave was appealed, and deputy granted the appeal."
    assert "The line quotes a film." in read(judge, told.url)


def test_the_answer_to_a_rejected_appeal_is_for_the_member_alone(judge, deputy, north, east):
    case_about(east, north)
    appeal = sanctioning.appeal(sanction(judge, east, warn=True), "I was ill.")
    sanctioning.hear(deputy, appeal, granted=False, answer="Get well soon.")
    assert "Get well soon." not in read(north, "/reports/")


def test_a_moderator_is_told_when_someone_else_ends_their_measure(judge, deputy, east):
    sanctioning.end_early(judge, sanction(judge, east, mute_days=3).measures.get())
    sanctioning.end_early(deputy, sanction(judge, east, mute_days=3).measures.get())
    assert notices(judge) == ["A measure that you gave has been ended early."]


def test_an_appeal_brings_back_only_what_the_sanction_alone_hid(judge, north, east):
    before, after, shown_again, plain = (chat.post_line(east, None, text) for text in "abcd")
    post = bugs.report(east, "A title", "Rude").posts.get()
    for line in (before, after, shown_again, plain):
        case_about(east, north, line=line.pk)
    case_about(east, north, post=post.pk)
    for words in (before, shown_again, post):
        hiding.set_hidden(judge, words, True)
    hiding.set_hidden(judge, shown_again, False)
    given = sanction(judge, east, hide_words=True)
    hiding.set_hidden(judge, after, True)  # from a page that still showed it
    overturn(judge, given)
    everything = (before, after, post, shown_again, plain)
    assert [is_hidden(words) for words in everything] == [True, True, True, False, False]


def test_a_writer_is_told_when_their_line_is_shown_again(judge, east):
    line = chat.post_line(east, None, "Harmless")
    hiding.set_hidden(judge, line, True)
    hiding.set_hidden(judge, line, False)
    assert notices(east)[-1] == "What a moderator hid of yours is shown again."


def test_news_that_was_read_on_its_page_is_not_left_to_be_mailed(judge, deputy, north, east):
    case = case_about(east, north)
    read(deputy, case.get_absolute_url())
    assert (unread(deputy), unread(judge)) == (0, 1)
    given = sanction(judge, east, warn=True)
    browser(north).get(reverse("my_reports"), headers={"HX-Request": "true"})  # in a background tab
    assert unread(north) == unread(east) == 1
    read(north, reverse("my_reports"))
    read(east, reverse("my_sanctions"))
    read(deputy, sanctioning.appeal(given, "Unfair").get_absolute_url())
    assert unread(north) == unread(east) == unread(deputy) == 0
