import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from accounts import actions as accounts
from bench.mail_server import part_of
from fairtable.foundation.background.models import Job
from fairtable.notifications.actions import choose_kinds, mark_read, notify
from fairtable.notifications.mail_and_push import actions, jobs
from fairtable.notifications.mail_and_push.queries import gets_turn_alerts
from fairtable.notifications.models import Kind
from fairtable.pages.own_data.actions import delete_account
from games.messages import say
from tests.notifications.telling import DELAY, send_what_is_due, tell, wait, wait_until
from tests.support.results import signed_in

pytestmark = pytest.mark.usefixtures("clock")


def live_in(member, zone):
    accounts.set_preferences(member, language="", time_zone=zone, theme="auto")


def test_a_turn_is_mailed_once_after_the_delay_as_text_and_html(smtp, north, clock):
    tell(north)
    wait(clock, seconds=DELAY - 1)
    assert smtp.mails == []
    wait(clock, seconds=1)
    [mail] = smtp.to(north)
    assert mail["Subject"] == "[Fairtable] News of one."
    assert "https://club.example/tables/one/" in part_of(mail)
    assert 'href="https://club.example/tables/one/"' in part_of(mail, "html")
    wait(clock, days=3)
    assert len(smtp.mails) == 1


def test_a_turn_that_was_seen_or_played_is_not_mailed(smtp, north, clock):
    tell(north, table="seen")
    tell(north, table="played")
    wait(clock, seconds=DELAY - 1)
    mark_read(north, url="/tables/seen/")
    north.notifications.filter(url="/tables/played/").delete()
    wait(clock, days=1)
    assert smtp.mails == []


def test_several_turns_share_one_mail(smtp, north, clock):
    for table in ("one", "two", "three"):
        tell(north, table=table)
        wait(clock, seconds=DELAY // 3)
    wait(clock, days=1)
    [mail] = smtp.mails
    assert mail["Subject"] == "[Fairtable] Your turn in 3 games"
    assert re.findall(r"/tables/(\w+)/", part_of(mail)) == ["one", "two", "three"]


def test_no_alert_goes_to_an_unconfirmed_address_and_no_backlog_follows(smtp, new_member, clock):
    east = new_member("east", email="east@club.example")
    assert not gets_turn_alerts(east)
    tell(east)
    wait(clock, seconds=DELAY)
    accounts.confirm_email(east)
    assert gets_turn_alerts(east)
    wait(clock, days=1)
    assert smtp.mails == []


def test_a_site_with_neither_channel_makes_no_job(north, clock):
    tell(north)
    wait(clock, seconds=DELAY)
    assert not gets_turn_alerts(north)
    assert not Job.objects.exists()
    assert north.notifications.filter(mail_due_at=None, push_due_at=None).count() == 1


def test_every_kind_is_mailed_by_default_but_the_start_of_a_game(smtp, north, clock):
    for kind in Kind:
        tell(north, kind, table=kind.value)
    wait(clock, seconds=DELAY)
    mailed = set(re.findall(r"/tables/(\w+)/", part_of(smtp.mails[0])))
    assert set(Kind) - mailed == {Kind.GAME_STARTED}


def test_turning_off_the_bell_leaves_the_mail_on(smtp, north, clock):
    choose_kinds(north, [])
    tell(north)
    assert "bell-count" not in signed_in(north).get("/notifications/bell/").text
    wait(clock, seconds=DELAY)
    assert len(smtp.mails) == 1


def test_a_mail_is_in_the_readers_language_and_members_words_stay_text(smtp, north, clock):
    accounts.set_preferences(north, language="fr", time_zone="", theme="auto")
    notify(north, Kind.RESULT, say("Enter a valid value."), "/")
    wait(clock, seconds=DELAY)
    tell(north, Kind.BUG_STATUS, words="<b>Été</b> & co\r\nBcc: east@club.example")
    wait(clock, seconds=DELAY)
    translated, typed = smtp.to(north)
    assert "Saisissez une valeur valide." in translated["Subject"]
    assert typed["Subject"] == "[Fairtable] <b>Été</b> & co Bcc: east@club.example"
    assert typed["Bcc"] is None
    assert "<b>Été</b> & co" in part_of(typed)
    assert "<b>" not in part_of(typed, "html")


def test_one_click_unsubscribes_with_no_cookie_but_opening_the_link_does_not(smtp, north, clock):
    tell(north)
    wait(clock, seconds=DELAY)
    [mail] = smtp.mails
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.search(rb"\nList-Unsubscribe: <(https://club\.example/\S+)>\r\n", mail.source)[1]
    assert link.decode() in part_of(mail)
    path, mailbox = urlsplit(link.decode()).path, Client(enforce_csrf_checks=True)
    assert mailbox.get(path).status_code == 200
    assert mailbox.post(path[:-2] + "/").status_code == 404
    assert mailbox.post(path.replace("/unsubscribe/", "/accounts/email/")).status_code == 403
    tell(north, table="two")
    wait(clock, seconds=DELAY)
    assert len(smtp.mails) == 2

    tell(north, table="three")
    assert mailbox.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    wait(clock, days=1)
    assert len(smtp.mails) == 2
    north.refresh_from_db()
    assert not gets_turn_alerts(north)


@pytest.mark.parametrize(
    ("told_at", "mailed_at"),
    [
        ("2027-01-10T20:54", "2027-01-10T20:59"),
        ("2027-01-10T20:56", "2027-01-11T07:00"),
        ("2027-03-27T23:00", "2027-03-28T06:00"),  # the clocks go forward that night
        ("2027-10-30T23:00", "2027-10-31T07:00"),  # and back
    ],
)
def test_quiet_hours_are_those_of_the_members_zone(smtp, north, clock, told_at, mailed_at):
    live_in(north, "Europe/Paris")
    actions.set_preferences(north, has_quiet_hours=True, quiet_from=22, quiet_until=8)
    told_at, mailed_at = (datetime.fromisoformat(f"{each}Z") for each in (told_at, mailed_at))
    wait_until(clock, told_at)
    tell(north)
    wait_until(clock, mailed_at - timedelta(seconds=1))
    assert smtp.mails == []
    wait(clock, seconds=1)
    assert len(smtp.mails) == 1


def test_ending_quiet_hours_lets_go_what_they_held(smtp, north, clock):
    hour = timezone.now().hour
    actions.set_preferences(
        north, has_quiet_hours=True, quiet_from=hour, quiet_until=(hour + 5) % 24
    )
    tell(north)
    wait(clock, hours=1)
    assert smtp.mails == []
    actions.set_preferences(north, has_quiet_hours=False)
    send_what_is_due()
    assert len(smtp.mails) == 1


def test_a_digest_comes_once_a_day_but_a_warning_does_not_wait_for_it(smtp, north, clock):
    actions.set_preferences(north, mailing="digest", digest_hour=18, device_time_zone="Asia/Tokyo")
    wait_until(clock, datetime(2027, 2, 1, 10, tzinfo=UTC))  # 19:00 in Tokyo
    for table in ("one", "two"):
        tell(north, table=table)
        wait(clock, hours=11)
    assert smtp.mails == []
    wait(clock, hours=1)
    assert [mail["Subject"] for mail in smtp.mails] == ["[Fairtable] Your turn in 2 games"]
    tell(north, Kind.TIME_RUNNING_OUT, words="Hurry.", act_within=timedelta(hours=6))
    wait(clock, seconds=DELAY)
    assert smtp.mails[1]["Subject"] == "[Fairtable] Hurry."
    wait(clock, days=2)
    assert len(smtp.mails) == 2


def test_a_routine_reminder_waits_for_the_digest(smtp, north, clock):
    actions.set_preferences(north, mailing="digest", digest_hour=(timezone.now().hour + 5) % 24)
    tell(north, Kind.TIME_RUNNING_OUT)
    wait(clock, hours=3)
    assert smtp.mails == []
    wait(clock, hours=2)
    assert len(smtp.mails) == 1


@pytest.mark.parametrize("mailing", ["soon", "digest"])
def test_a_notice_with_a_deadline_is_mailed_well_before_it(smtp, north, clock, mailing):
    actions.set_preferences(north, mailing=mailing)
    tell(north, Kind.TABLE_NEWS, act_within=timedelta(minutes=2))
    wait(clock, seconds=6)
    assert len(smtp.mails) == 1


def test_a_server_that_is_away_for_hours_and_then_busy_gets_the_mail_once(smtp, north, clock):
    smtp.stop()
    tell(north, table="one")
    tell(north, table="seen")
    for _hour in range(12):
        wait(clock, hours=1)
    mark_read(north, url="/tables/seen/")
    smtp.refusals.append(451)
    smtp.start()
    for _hour in range(3):
        wait(clock, hours=1)
    assert re.findall(r"/tables/(\w+)/", part_of(smtp.mails[0])) == ["one"]
    assert (smtp.tries, len(smtp.mails), Job.objects.count()) == (2, 1, 0)


def test_a_final_refusal_is_not_tried_again(smtp, north, clock):
    smtp.refusals.append(550)
    tell(north)
    for _hour in range(3):
        wait(clock, hours=1)
    assert (smtp.tries, smtp.mails) == (1, [])
    assert "550" in Job.objects.get(name=jobs.mail_alert.name).last_error


def test_a_mail_that_waits_for_another_try_goes_with_the_account(smtp, north, clock):
    smtp.refusals.append(451)
    actions.set_preferences(north, digest_hour=9)
    tell(north)
    wait(clock, seconds=DELAY)
    delete_account(north)
    wait(clock, hours=1)
    assert (smtp.tries, Job.objects.count()) == (1, 0)
