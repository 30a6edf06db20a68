"""From a move in a turn-based game to the next player's mailbox and phone."""

import pytest
from django.utils import timezone

from accounts.models import Member
from bench.mail_server import part_of
from fairtable.foundation.mail import gate
from fairtable.hosting.backup import making, restoring
from fairtable.notifications.mail_and_push import actions
from fairtable.notifications.mail_and_push.models import Device, PushKey
from fairtable.notifications.mail_and_push.push import public_key
from tests.notifications.telling import DELAY, tell, wait
from tests.support.results import signed_in
from tests.support.services import eventually


@pytest.mark.slow
def test_a_player_who_is_away_hears_of_the_turn_is_warned_and_is_told_of_the_expulsion(
    smtp, phone, north, new_reader, new_game, clock
):
    east = new_reader("east")
    game = new_game([north, east], speed="day")
    if game.mover == north:
        game.finish_turn()
    game.finish_turn()
    clock.advance(seconds=0)
    wait(clock, seconds=DELAY)
    [mail] = smtp.mails
    turn = "It is your turn in Acquire. You are playing with east."
    assert (mail.recipients, mail["Subject"]) == ([north.email], f"[Fairtable] {turn}")
    assert f"https://club.example/tables/{game.id}/" in part_of(mail)
    [message] = phone.messages
    assert message["body"] == f"{turn}\nYour game of Acquire has started."
    assert (message["url"], message["waiting"]) == (f"/tables/{game.id}/", 1)

    for _eighth_of_a_day in range(8 * 7):
        clock.advance(hours=3)
        wait(clock, seconds=DELAY)
    beginnings = [" ".join(mail["Subject"].split()[1:4]) for mail in smtp.to(north)]
    assert beginnings == [
        "It is your",
        "A game of",
        "Last warning: move",
        "Your time in",
        "You were expelled",
    ]
    assert len(phone.messages) == len(beginnings)


def test_warnings_that_waited_out_a_night_give_only_the_latest_and_its_age(smtp, north, clock):
    hour = timezone.now().hour
    quiet = {"quiet_from": hour, "quiet_until": (hour + 9) % 24}
    actions.set_preferences(north, has_quiet_hours=True, **quiet)
    tell(north, "time_running_out", words="You have 12 hours left.")
    wait(clock, hours=4)
    tell(north, "time_running_out", words="You have 8 hours left.")
    wait(clock, hours=5)
    [mail] = smtp.mails
    assert "You have 8 hours left. That was 5 hours ago." in part_of(mail)
    assert "12 hours" not in part_of(mail)


@pytest.mark.slow
@pytest.mark.parametrize("with_redis", [False, pytest.param(True, marks=pytest.mark.very_slow)])
def test_a_kill_between_a_move_and_its_alert_loses_no_alert(
    start_site, start_worker, smtp, new_reader, new_game, request, with_redis
):
    environment = {"FAIRTABLE_MAIL_URL": smtp.url, "FAIRTABLE_ALERT_DELAY_SECONDS": "1"}
    if with_redis:
        environment["REDIS_URL"] = request.getfixturevalue("redis_server").url
    game = new_game([new_reader("north"), new_reader("east")], game="reversi", speed="day")
    smtp.stop()  # so that, however slow this machine is, nothing leaves before the kill
    site, view = start_site(**environment), game.view(game.mover)
    move = {"version": view["version"], "move": view["moves"][0]}
    assert site.request("POST", f"/api/tables/{game.id}/moves", game.mover, json=move).is_success
    site.kill()

    smtp.start()
    site = start_site(**environment)
    if with_redis:
        start_worker(**environment)
    [mail] = eventually(lambda: smtp.to(game.mover))
    assert f"{site.url}/tables/{game.id}/" in part_of(mail)


def test_a_phone_still_gets_alerts_from_a_site_that_was_restored(
    transactional_db, phone, north, clock, tmp_path, settings
):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    making.make(tmp_path / "club.zip")
    Member.objects.all().delete()
    PushKey.objects.all().delete()
    assert public_key() != phone.site_key  # the new site has made a key of its own
    restoring.restore(tmp_path / "club.zip")
    assert (public_key(), Device.objects.count()) == (phone.site_key, 1)
    gate.release()
    signed_in(north).post("/settings/devices/this/", phone.fields)  # a backup holds no session
    tell(north)
    wait(clock, seconds=DELAY)
    assert len(phone.messages) == 1
