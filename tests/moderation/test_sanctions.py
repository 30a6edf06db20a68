from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.actions import set_avatar, set_moderator, suspend
from fairtable.lobby import actions as lobby
from fairtable.moderation import own_data, tasks
from fairtable.moderation.actions import deciding, sanctioning
from fairtable.moderation.actions.deciding import Decision
from fairtable.moderation.address_filter import address_filter
from fairtable.moderation.models import AuditEntry, Deed, Sanction
from fairtable.talk.chat import actions as chat
from tests.accounts.people import upload_of
from tests.moderation.desk import (
    browser,
    case_about,
    notices,
    overturn,
    read,
    refused,
    sanction,
    seen_at,
    text_of,
)
from tests.reputation.ledgers import rebuilt_score
from tests.support.results import elos, finished, scores


def test_a_suspended_member_is_told_why_and_not_by_whom(north, east, judge):
    chat.post_line(north, None, "my own words")
    case = case_about(
        east, north, text="a private complaint", line=chat.post_line(east, None, "pah").pk
    )
    deciding.sanction(judge, case, Decision("insult", suspend_days=7))
    east.refresh_from_db()
    page = read(east, "/sanctions/")
    for told in ("Insults", "pah", east.suspended_until.isoformat(timespec="seconds"), "/appeal/"):
        assert told in page
    for secret in ("north", "my own words", "a private complaint"):
        assert secret not in page + str(own_data.export(east)) + str(notices(east))
    assert notices(north) == [
        "A moderator acted on your report on east, under the rule “Insults”. Read why."
    ]


def test_a_successful_appeal_undoes_everything(north, east, judge, deputy):
    table = finished(east, north)
    set_avatar(east, upload_of())
    line = chat.post_line(east, None, "pah")

    def state():
        east.refresh_from_db()
        line.refresh_from_db()
        address_filter.load()
        return (
            *(east.is_muted, east.suspended_until, east.removed_at, east.avatar.name),
            *(
                line.is_hidden,
                address_filter.blocks("203.0.113.7"),
                *scores([east]),
                *elos([east, north]),
            ),
        )

    before = state()
    everything = Decision(
        "insult",
        points=30,
        mute_days=3,
        hide_words=True,
        remove_avatar=True,
        suspend_days=7,
        remove_account=True,
        address="203.0.113.7",
        games=[table.pk],
    )
    given = deciding.sanction(judge, case_about(east, north, line=line.pk), everything)
    assert all(now != then for now, then in zip(state(), before, strict=True))
    assert elos([east, north]) == [1500, 1500]
    overturn(deputy, given)
    assert state() == before
    assert scores([east]) == [rebuilt_score(east)]
    assert "Undone on appeal" in read(north, "/reports/")


@pytest.mark.parametrize("first_undone", [0, 1])
def test_overlapping_sanctions_combine_and_come_apart(first_undone, north, east, judge, clock):
    table, days = finished(east, north), [30, 2]
    given = [
        sanction(judge, east, mute_days=n, suspend_days=n, remove_account=True, games=[table.pk])
        for n in days
    ]
    assert east.muted_until == east.suspended_until == timezone.now() + timedelta(days=30)
    overturn(judge, given[first_undone])
    east.refresh_from_db()
    remaining = timezone.now() + timedelta(days=days[1 - first_undone])
    assert east.muted_until == east.suspended_until == remaining
    assert east.removed_at
    assert elos([north]) == [1500]
    overturn(judge, given[1 - first_undone])
    east.refresh_from_db()
    assert (east.is_muted, east.is_suspended) == (False, False)
    assert elos([north]) == [1470]


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({}, "no_measure"),
        ({"mute_days": 1, "points": 101}, "bad_points"),
        ({"suspend_days": 10**12}, "bad_days"),
        ({"mute_days": 1, "remove_avatar": True}, "no_avatar"),
        ({"hide_words": True}, "no_words"),
        ({"games": ["\0"]}, "bad_game"),
        ({"warn": True, "statement": "a\0"}, "bad_text"),
    ],
)
def test_a_refused_decision_changes_nothing(wanted, code, north, east, judge):
    case = case_about(east, north)
    with refused(code):
        deciding.sanction(judge, case, Decision("insult", **wanted))
    east.refresh_from_db()
    case.refresh_from_db()
    assert (east.is_muted, case.decided_at, Sanction.objects.count()) == (False, None, 0)
    assert notices(east) == []


def test_a_double_click_sanctions_once(north, east, judge):
    url = case_about(east, north).get_absolute_url()
    typed = {"chosen": "penalty", "points": 5, "rule": "insult", "read": 1}
    browser(judge).post(url, typed)
    assert "already been decided" in text_of(browser(judge).post(url, typed))
    assert scores([east]) == [70]


def test_a_moderator_cannot_shut_the_owner_out(owner, judge):
    with refused("lockout"):
        sanction(judge, owner, suspend_days=1)


def test_there_is_one_appeal_and_it_goes_to_another_moderator(east, judge, deputy):
    given = sanction(judge, east, remove_account=True)
    url = f"/sanctions/{given.pk}/appeal/"
    assert browser(deputy).post(url, {"text": "Not mine."}).status_code == 404
    assert browser(east).post(url, {"text": "Please."}).status_code == 302
    assert "already appealed" in text_of(browser(east).post(url, {"text": "Please!"}))
    appeal = given.appeals.get()
    with refused("recused"):
        sanctioning.hear(judge, appeal, granted=False)
    sanctioning.hear(deputy, appeal, granted=False, answer="It was no joke.")
    with refused("decided"):
        sanctioning.hear(deputy, appeal, granted=True)
    assert "It was no joke." in read(east, "/sanctions/")
    assert notices(east)[-1] == "Your appeal was heard, and the sanction stands."


@pytest.mark.parametrize("other", ["dismissed", "the reporter"])
def test_with_nobody_else_free_the_same_moderator_hears_it(other, east, judge, deputy):
    given = deciding.sanction(judge, case_about(east, deputy), Decision("insult", warn=True))
    set_moderator(deputy, other != "dismissed")
    overturn(judge, given)
    assert AuditEntry.objects.get(deed=Deed.GRANTED).had_a_part


def test_a_ban_makes_zombies_and_leaves_histories_whole(north, east, south, new_game, capsys):
    earlier, game = finished(north, east), new_game([north, east, south])
    waiting = lobby.open_table(south, lobby.TableRequest("acquire", 2), by_program=True)
    lobby.join(east, waiting.pk, by_program=True)
    call_command("ban", "East", "--reason", "Spam in the lobby")
    assert capsys.readouterr().out == "east is removed.\n"
    assert game.seat(east)["status"] == "zombie"
    assert [seat.member for seat in waiting.seats.all()] == [south]
    assert [seat.name for seat in earlier.seats.all()] == ["north", "east"]
    assert "Spam in the lobby" in read(east, "/sanctions/")


def test_a_ban_that_was_cut_short_is_finished_by_the_sweep(north, east, south, new_game):
    game = new_game([north, east, south])
    suspend(east, timezone.now() + timedelta(days=1))
    tasks.free_banned_seats()
    assert [game.seat(member)["status"] == "zombie" for member in (east, north)] == [True, False]


def test_unban_ends_every_ban_but_not_a_mute(east, judge, capsys):
    sanction(judge, east, mute_days=3, suspend_days=3)
    call_command("ban", "east", "--reason", "Spam", "--days", "9")
    call_command("unban", "east")
    call_command("unban", "east")
    east.refresh_from_db()
    assert (east.is_muted, east.is_suspended) == (True, False)
    assert capsys.readouterr().out.endswith("east is no longer banned.\neast was not banned.\n")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["ban", "nobody", "--reason", "x"], "no member named"),
        (["ban", "east", "--reason", " "], "--reason"),
        (["ban", "east", "--reason", "\udcff"], "--reason"),
        (["ban", "east", "--reason", "x", "--days", "0"], "from 1 to 3650"),
        (["unban", "nobody"], "no member named"),
    ],
)
def test_a_bad_command_says_what_is_wrong(east, arguments, told):
    with pytest.raises(CommandError, match=told):
        call_command(*arguments)
    assert not Sanction.objects.exists()


def test_deleting_an_account_forgets_its_addresses_unless_it_is_in_trouble(north, east, south):
    seen_at("203.0.113.7", north, east, south)
    case_about(east, north)
    sanctioning.ban(south, "Spam")
    for member in (north, east, south):
        member.refresh_from_db()
        own_data.forget(member)
    assert [member.sightings.exists() for member in (north, east, south)] == [False, True, True]
