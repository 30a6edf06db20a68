from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.test import Client

from fairtable.meetings.actions import announcing, replying
from fairtable.meetings.actions.announcing import attend_to_meetings
from fairtable.meetings.models import Meeting
from fairtable.meetings.queries import Turnout
from fairtable.notifications.mail_and_push.wording import letter_about
from fairtable.pages.own_data.actions import delete_account
from fairtable.pages.own_data.export import everything_about
from fairtable.tournaments.actions.members import set_organiser
from fairtable.tournaments.models import CalendarKey
from tests.support.refusals import refused
from tests.support.results import signed_in
from tests.support.tournaments import events_in, news


def coming(meeting):
    return [reply.member for reply in Turnout(Meeting.objects.get(id=meeting.id)).coming]


def feed(member):
    secret = CalendarKey.objects.get_or_create(member=member)[0].secret
    return events_in(Client().get(f"/calendars/{secret}.ics").content)


def test_members_vote_and_fixing_the_date_tells_everyone_and_fills_calendars(
    organiser, new_member, clock
):
    clock.move_to(datetime(2030, 1, 1, tzinfo=UTC))
    ann, bob, cy, silent = (new_member() for _ in range(4))
    dates = ["2030-01-10T19:30:00+01:00", "2030-01-17T19:30:00+01:00"]

    def post(member, path, **body):
        return signed_in(member).post(f"/api/meetings{path}", body, "application/json").json()

    made = post(organiser, "", name="Games", dates=dates, time_zone="Europe/Paris", place="Elm St")
    path = f"/{made['id']}"
    for member, said in ((ann, "yes"), (bob, "maybe"), (cy, "no")):
        post(member, f"{path}/answer", date=dates[0], answer="yes")
        post(member, f"{path}/answer", date=dates[1], answer=said)
    assert feed(ann) == []
    assert post(ann, f"{path}/fix", date=dates[1])["code"] == "organisers_only"
    post(organiser, f"{path}/fix", date=dates[1])
    assert news(silent) == ["Games: Its date is fixed: Thursday 17 January at 19:30 CET."]
    assert [[each["status"] for each in feed(who)] for who in (ann, bob, cy)] == [
        ["CONFIRMED"],
        ["TENTATIVE"],
        [],
    ]
    assert (feed(ann)[0].start, feed(ann)[0]["location"]) == (
        datetime.fromisoformat(dates[1]),
        "Elm St",
    )
    assert post(cy, f"{path}/answer", date=dates[0], answer="yes")["code"] == "bad_date"
    replies = signed_in(cy).get(f"/api/meetings{path}").json()["replies"]
    assert [(each["answers"], each["has_place"]) for each in replies] == [
        (["yes"], True),
        (["maybe"], False),
        (["no"], False),
    ]


def test_only_members_see_the_place_and_who_comes(announce, new_member):
    meeting, ann = announce(3, description="Ring twice"), new_member("Annabel")
    replying.answer(ann, meeting.id, None, "yes")
    paths = ["/", "/meetings/", "/api/meetings", f"/api/meetings/{meeting.id}"]
    paths += [meeting.get_absolute_url(), f"/meetings/{meeting.id}/calendar.ics"]
    for secret in ("Elm Street", "Ring twice", "Annabel"):
        assert not any(secret in Client().get(path).text for path in paths[1:])
        assert secret in signed_in(new_member()).get(meeting.get_absolute_url()).text
    assert "Elm" not in Client().get("/").text


def test_the_waiting_list_counts_visitors_and_keeps_its_order(announce, new_member):
    meeting = announce(3, most_people=3)
    ann, bob, cy, di = (new_member() for _ in range(4))
    replying.bring(cy, meeting.id, ["Cy's son"], [])
    for member in (ann, bob, cy, di, ann):
        replying.answer(member, meeting.id, None, "yes")
    assert coming(meeting) == [ann, bob]
    with refused("bad_visitors"):
        replying.bring(ann, meeting.id, ["One", "Two"], [])
    replying.answer(bob, meeting.id, None, "maybe")
    assert (coming(meeting), news(cy)[-1]) == (
        [ann, cy],
        "Games: A place has come free, and it is yours.",
    )
    assert everything_about(cy)["meetings"]["replies"][0]["visitors"] == ["Cy's son"]
    delete_account(cy)
    assert coming(meeting) == [ann, di]


def test_a_mails_link_answers_at_once_but_only_in_the_members_own_browser(announce, new_member):
    ann = new_member("Ann", email="ann@club.example")
    meeting, other = announce(3), announce(4)
    letter = letter_about(ann, [ann.notifications.earliest("id")])
    assert "Elm" not in str(letter)
    yes, _maybe, no = (urlsplit(link.url) for link in letter.links)
    scanner = Client().get(f"{yes.path}?{yes.query}")
    assert (scanner.status_code, "Elm" in scanner.text, coming(meeting)) == (200, False, [])
    signed_in(ann).get(f"{yes.path}?{yes.query}")
    assert coming(meeting) == [ann]
    Client().post(no.path, {"answer": no.query.partition("=")[2]})
    assert coming(meeting) == []
    assert Client().get(yes.path.replace(meeting.id, other.id)).status_code == 404


def test_a_weekly_meeting_reminds_once_and_keeps_its_hour(organiser, new_member, clock):
    clock.move_to(datetime(2030, 3, 20, tzinfo=UTC))
    ann, thursday = new_member(), datetime(2030, 3, 28, 18, 30, tzinfo=UTC)

    def request(moment):
        return announcing.MeetingRequest("Games", [moment], "Europe/Paris", weekly=True)

    meeting = announcing.announce(organiser, request(thursday))
    replying.answer(ann, meeting.id, None, "yes")
    announcing.change(organiser, meeting.id, request(thursday - timedelta(days=1)))
    assert coming(meeting) == [ann]
    for hours in (47, 46, 23, 22):
        clock.move_to(thursday - timedelta(hours=hours))
        attend_to_meetings()
    assert news(ann)[-3:] == [
        "Games: It has moved to Wednesday 27 March at 19:30 CET.",
        "Games: You are expected on Wednesday 27 March at 19:30 CET.",
        "Games: It is on Thursday 4 April at 19:30 CEST. Are you coming?",
    ]
    announcing.cancel(organiser, Meeting.objects.latest("last_at").id)
    announcing.cancel(organiser, Meeting.objects.latest("last_at").id, for_good=True)
    clock.move_to(thursday + timedelta(days=30))
    attend_to_meetings()
    assert Meeting.objects.count() == 3


def test_an_organiser_runs_only_their_own_meetings(announce, new_member):
    other = new_member()
    set_organiser(new_member(is_owner=True), other, True)
    with refused("organisers_only"):
        announcing.cancel(other, announce(3).id)
    for days in ([], [-1], [1000]):
        with refused("bad_dates"):
            announce(*days)
