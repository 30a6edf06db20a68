from django.utils import timezone

from accounts import actions as accounts
from accounts.actions import change
from bench.mail_server import part_of
from bench.services import free_port
from fairtable.club import announcements, figures
from fairtable.club.models import Announcement
from fairtable.foundation.mail.models import MailServer
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.play import actions as play
from fairtable.play.moving import uptime
from fairtable.play.moving.faults import set_aside
from tests.club.conftest import PASSWORD
from tests.notifications.telling import DELAY, wait
from tests.support.jobs import run_jobs
from tests.support.results import signed_in


def test_an_announcement_is_pinned_and_reaches_those_who_want_it(office, smtp, new_member, clock):
    keen, quiet = (new_member(name, email=f"{name}@club.example") for name in ("keen", "quiet"))
    for member in (keen, quiet):
        accounts.confirm_email(member)
    signed_in(quiet).post("/settings/notifications/", {"mailing": "never"})
    typed = {"title": "100% new", "text": "See **the** [games](/games/).", "is_pinned": "on"}
    preview = office.post("/owner/announcements/", typed | {"preview": ""})
    assert "<strong>the</strong>" in preview.text
    assert not Announcement.objects.exists()
    office.post("/owner/announcements/", typed)
    assert "<strong>the</strong>" in signed_in(keen).get("/").text
    wait(clock, seconds=DELAY)
    [mail] = smtp.mails
    assert (mail.recipients, mail["Subject"]) == (
        [keen.email],
        "[Fairtable] Announcement: 100% new",
    )
    assert "See the games (http://club.example/games/)." in part_of(mail)


def test_the_oldest_announcements_make_room_and_a_deleted_one_leaves_no_bell(owner, new_member):
    member = new_member()
    made = [announcements.announce(owner, title=str(n), text="News") for n in range(4)]
    assert [each.title for each in Announcement.pinned()] == ["3", "2", "1"]
    announcements.edit(made[0], is_pinned=True)
    announcements.delete(made[3])
    assert [each.title for each in Announcement.pinned()] == ["2", "0"]
    assert member.notifications.count() == 3


def test_a_page_of_the_club_is_linked_from_every_page(office, client):
    path = office.post("/owner/pages/", {"title": "Where <we> meet", "text": "# The inn"}).url
    assert f'<a href="{path}">Where &lt;we&gt; meet</a>' in client.get("/games/").text
    assert "<h2>The inn</h2>" in client.get(path).text
    accounts.change_site(members_only=True)
    assert "meet" not in client.get(path, follow=True).text


def test_the_figures_count_weeks_newcomers_and_the_lapsed(office, new_member, new_game, clock):
    gone, first, second = (new_member(password=PASSWORD) for _each in range(3))
    change(gone, last_login=timezone.now())
    clock.advance(days=40, sweep=False)
    for days in (0, 0, 8):
        clock.advance(days=days, sweep=False)
        play.concede(first, new_game([first, second], game="reversi").id)
    newcomer, _invited = new_member(password=PASSWORD), new_member(has_joined=False)
    assert [(week.games, week.players) for week in figures.weeks()][-3:] == [(0, 0), (2, 2), (1, 2)]
    assert list(figures.new_members()) == [newcomer]
    assert gone in figures.lapsed_members()
    assert newcomer not in figures.lapsed_members()


def test_mail_is_set_up_and_tested_on_a_page(office, mail_server):
    typed = {"sender": "club@club.example", "host": "127.0.0.1", "security": "none"}

    def test_with(**more):
        office.post("/owner/mail/", typed | more)
        return office.post("/owner/mail/test/", {"to": "me@club.example"}, follow=True).text

    assert not can_send_mail()
    assert "cannot be reached" in test_with(port=free_port())
    assert "Check the port and the security" in test_with(
        port=mail_server.port, security="starttls"
    )
    assert "took the test" in test_with(port=mail_server.port)
    assert [mail.recipients for mail in mail_server.mails] == [["me@club.example"]]
    office.post("/owner/mail/turn-off/")
    assert not can_send_mail()


def test_a_saved_mail_password_is_never_shown_or_sent_to_another_server(office):
    typed = {"sender": "c@club.example", "host": "a.example", "port": 587, "security": "starttls"}
    typed |= {"username": "club"}
    office.post("/owner/mail/", typed | {"password": "hunter2"})
    assert "hunter2" not in office.post("/owner/mail/", typed, follow=True).text
    assert "Type the password" in office.post("/owner/mail/", typed | {"host": "b.example"}).text
    assert MailServer.objects.values_list("host", "password").get() == ("a.example", "hunter2")


def test_health_names_failed_jobs_and_games_set_aside(office, smtp, new_member, new_game):
    assert "No job has failed" in office.get("/owner/health/").text
    new_member(email="north@club.example", has_joined=False)
    smtp.refusals = [550]
    office.post("/owner/invitations/mail/")
    run_jobs()
    set_aside((game := new_game(2)).id, uptime.now())
    page = office.get("/owner/health/").text
    assert ["Given up: 1" in page, "550" in page, f"/tables/{game.id}/" in page] == [True] * 3
    assert "No job has failed" in office.post("/owner/health/clear/", follow=True).text
