from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from accounts import actions as accounts
from bench.stand_ins.push_service import encoded
from fairtable.foundation.background.models import Job
from fairtable.lobby import actions as lobby
from fairtable.notifications.actions import mark_read
from fairtable.notifications.mail_and_push import actions, push
from fairtable.notifications.mail_and_push.models import Channel, Device, Preferences, PushKey
from fairtable.notifications.mail_and_push.push import public_key
from fairtable.notifications.mail_and_push.queries import gets_turn_alerts
from fairtable.notifications.models import Kind
from fairtable.pages.own_data.actions import delete_account
from fairtable.pages.own_data.export import everything_about
from fairtable.tables.speeds import Speed
from tests.notifications.telling import DELAY, send_what_is_due, tell, wait
from tests.support.results import signed_in

pytestmark = pytest.mark.usefixtures("clock")
THIS_DEVICE = "/settings/devices/this/"


def test_a_turn_is_pushed_once_signed_and_encrypted(phone, north, clock):
    assert gets_turn_alerts(north)
    tell(north)
    wait(clock, seconds=DELAY - 1)
    assert phone.messages == []
    wait(clock, seconds=1)
    wait(clock, days=1)
    [message] = phone.messages
    expected = {"title": "Fairtable", "body": "News of one.", "url": "/tables/one/"}
    assert expected.items() <= message.items()


def test_the_stand_in_refuses_another_sites_signature(phone, north, clock):
    PushKey.objects.all().delete()
    tell(north)
    wait(clock, seconds=DELAY)
    assert phone.messages == []
    assert "403" in Job.objects.get().last_error


def test_a_push_that_was_signed_by_a_wrong_clock_is_sent_again(phone, push_service, north, clock):
    push_service.now = lambda: float("inf")
    tell(north)
    wait(clock, seconds=DELAY)
    assert phone.messages == []
    del push_service.now
    wait(clock, seconds=2)
    assert len(phone.messages) == 1


def test_an_invitation_does_not_wait_as_long_as_a_turn(phone, north, clock):
    tell(north, Kind.INVITATION)
    wait(clock, seconds=15)
    assert len(phone.messages) == 1


def test_each_channel_has_its_own_choices(phone, smtp, north, clock):
    choices = {Channel.MAIL: {"result": False}, Channel.PUSH: {"your_turn": False}}
    actions.set_preferences(north, kinds=choices)
    tell(north, Kind.YOUR_TURN, "turn")
    tell(north, Kind.RESULT, "result")
    wait(clock, seconds=DELAY)
    assert [message["body"] for message in phone.messages] == ["News of result."]
    assert [mail["Subject"] for mail in smtp.mails] == ["[Fairtable] News of turn."]


def test_a_nights_news_is_one_push_that_fits_the_services_limit(phone, north, clock):
    hour = timezone.now().hour
    actions.set_preferences(
        north, has_quiet_hours=True, quiet_from=hour, quiet_until=(hour + 8) % 24
    )
    for table in range(30):
        tell(north, table=table, words="🎲" * 200)
    wait(clock, hours=6)
    assert phone.messages == []
    wait(clock, hours=2)
    assert [(each["title"], each["url"]) for each in phone.messages] == [
        ("Your turn in 30 games", "/")
    ]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped_and_the_other_device_is_told(
    push_service, phone, north, clock, status
):
    laptop = push_service.subscribe(public_key())
    signed_in(north).post("/settings/devices/", laptop.fields)
    push_service.answers.append((status, {}))
    tell(north)
    wait(clock, seconds=DELAY)
    [told] = [each for each in (phone, laptop) if each.messages]
    assert Device.objects.get().endpoint == told.fields["endpoint"]
    assert not Job.objects.exists()


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (429, True), (406, False)])
def test_a_service_that_asks_for_a_pause_is_left_alone_for_that_long(
    push_service, phone, north, clock, status, as_date
):
    until = timezone.now() + timedelta(seconds=DELAY + 3600)
    pause = http_date(until.timestamp()) if as_date else "3600"
    push_service.answers.append((status, {"Retry-After": pause}))
    tell(north)
    wait(clock, seconds=DELAY)
    tell(north, table="two")
    actions.try_device(north, Device.objects.get().pk)
    wait(clock, seconds=3599)
    assert len(push_service.asked) == 1
    wait(clock, seconds=1)
    assert len(phone.messages) == 3


def test_a_service_in_trouble_is_tried_again_unless_the_turn_was_seen(
    push_service, phone, north, clock
):
    push_service.answers += [(503, {"Retry-After": "soon"}), (201, {}), (500, {})]
    tell(north)
    wait(clock, seconds=DELAY)
    wait(clock, seconds=2)
    assert len(push_service.asked) == 2
    tell(north, table="two")
    wait(clock, seconds=DELAY)
    mark_read(north)
    wait(clock, hours=1)
    assert (len(push_service.asked), Job.objects.count()) == (3, 0)


def test_a_redirect_is_not_followed(push_service, phone, north, clock):
    push_service.answers.append((307, {"Location": f"{push_service.origin}/elsewhere"}))
    tell(north)
    wait(clock, seconds=DELAY)
    wait(clock, hours=1)
    assert push_service.asked == [phone.path]
    assert phone.path not in Job.objects.get().last_error


def test_a_service_with_a_certificate_that_nobody_vouches_for_gets_nothing(
    push_service, phone, north, clock, monkeypatch
):
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    tell(north)
    wait(clock, seconds=DELAY)
    assert push_service.asked == []
    assert "SSLError" in Job.objects.get().last_error


def test_a_host_that_the_operator_took_back_gets_nothing_more(
    push_service, phone, north, clock, settings
):
    settings.PUSH_HOSTS = []
    tell(north)
    wait(clock, seconds=DELAY)
    assert push_service.asked == []
    answer = signed_in(north).post("/settings/devices/", phone.fields)
    assert answer.json()["code"] == "unknown_push_service"
    assert push_service.host in answer.json()["message"]


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.club.example/a", False),
        ("https://fcm.googleapis.com@club.example/a", False),
        ("https://club.example\\.push.apple.com/a", False),
        ("https://club.example/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
        ("", False),
    ],
)
def test_only_the_browsers_push_services_are_known(endpoint, is_allowed):
    assert push.is_allowed(endpoint) == is_allowed  # a check of the text, which calls nobody


def test_a_subscription_with_unusable_keys_is_refused(push_service, north):
    fields = push_service.subscribe(public_key()).fields
    too_long = {"endpoint": fields["endpoint"] + "a" * Device.LONGEST_ENDPOINT}
    off_the_curve = {"p256dh": encoded(b"\4" + bytes(64))}
    for wrong in (too_long, off_the_curve, {"p256dh": ""}, {"auth": "é"}, {"auth": "abcde"}):
        answer = signed_in(north).post("/settings/devices/", fields | wrong)
        assert (answer.status_code, answer.json()["code"]) == (400, "bad_subscription")
    assert not Device.objects.exists()


def test_a_member_has_a_limited_number_of_devices(push_service, phone, north):
    browser = signed_in(north)
    for _more in range(actions.MOST_DEVICES):
        answer = browser.post("/settings/devices/", push_service.subscribe(public_key()).fields)
    assert answer.json()["code"] == "too_many_devices"
    assert browser.post("/settings/devices/", phone.fields).status_code == 204
    assert Device.objects.count() == actions.MOST_DEVICES


def test_only_its_member_can_test_a_device_or_turn_it_off(phone, north, new_member):
    device = f"/settings/devices/{Device.objects.get().pk}"
    for member, told in ((new_member("east"), []), (north, ["Alerts reach this device."])):
        signed_in(member).post(f"{device}/try/")
        send_what_is_due()
        assert [message["body"] for message in phone.messages] == told
        signed_in(member).post(f"{device}/remove/")
        assert Device.objects.exists() == (member != north)


@pytest.mark.parametrize("ending", ["signing out", "expiry", "another member"])
def test_push_ends_with_its_browsers_session(push_service, phone, north, new_member, clock, ending):
    push_service.answers.append((503, {"Retry-After": "60"}))
    tell(north, table="waiting for another try")
    wait(clock, seconds=DELAY)
    if ending == "signing out":
        phone.browser.post("/accounts/logout/")
    elif ending == "expiry":
        clock.jump(days=31)
    else:
        phone.browser.force_login(new_member("east"))
    tell(north)
    wait(clock, seconds=DELAY)
    assert (phone.messages, gets_turn_alerts(north)) == ([], False)


def test_push_goes_on_when_its_member_signs_in_again_and_ends_when_another_does(
    phone, north, new_member, clock
):
    clock.jump(days=31)
    signed_in(north).post(THIS_DEVICE, phone.fields)
    tell(north)
    wait(clock, seconds=DELAY)
    assert len(phone.messages) == 1
    signed_in(new_member("east")).post(THIS_DEVICE, phone.fields)
    assert not Device.objects.exists()


def test_a_renewed_subscription_takes_the_old_ones_place_unless_push_is_off(
    push_service, phone, north
):
    renewed, unasked = (push_service.subscribe(public_key()).fields for _each in range(2))
    phone.browser.post(THIS_DEVICE, renewed)
    signed_in(north).post(THIS_DEVICE, unasked)
    assert Device.objects.get().endpoint == renewed["endpoint"]


def test_the_signed_token_is_used_again_while_it_is_valid(push_service, phone, north, clock):
    for hours in (0, 0, 0, 13):
        tell(north)
        wait(clock, hours=hours, seconds=DELAY)
    assert len(phone.messages) == 4
    *first, later = (each["Authorization"] for each in push_service.headers)
    assert len(set(first)) < len(first)
    assert later not in first


def test_a_turns_push_is_kept_for_as_long_as_the_turn(push_service, phone, north, clock):
    table = lobby.open_table(north, lobby.TableRequest("reversi", 2, speed=Speed.WEEK))
    for kind in (Kind.YOUR_TURN, Kind.TABLE_NEWS):
        tell(north, kind, table=table.id)
        wait(clock, seconds=DELAY)
    assert [int(each["TTL"]) / 86400 for each in push_service.headers] == [7 + 7, 1]


def test_a_changed_password_ends_push_but_a_first_one_does_not(phone, north):
    for password, devices in (("the first one", 1), ("the second one", 0)):
        accounts.set_password(north, password)
        send_what_is_due()
        assert Device.objects.count() == devices


def test_devices_and_choices_are_in_the_download_and_go_with_the_account(
    push_service, phone, north
):
    actions.set_preferences(north, mailing="digest")
    alerts = everything_about(north)["alerts"]
    assert (alerts["mailing"], alerts["devices"][0]["push_service"]) == (
        "digest",
        push_service.host,
    )
    assert phone.fields["auth"] not in str(alerts)
    delete_account(north)
    assert not Device.objects.exists()
    assert not Preferences.objects.exists()
