"""Pairs of actions that need the same rows. Only PostgreSQL can deadlock over them."""

import dataclasses
from functools import partial

import pytest
from django.db import connection, transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Member
from fairtable.foundation.database.locks import hold
from fairtable.lobby import actions as lobby
from fairtable.pages.own_data.actions import delete_account
from fairtable.play import actions as play
from fairtable.play.moving import sql, uptime
from fairtable.play.moving.changes import change_many
from fairtable.play.referee import departures
from fairtable.play.state.draft import judge
from fairtable.play.turn_based import holidays, preferences, private
from fairtable.presence import actions as presence
from fairtable.presence.models import OFFLINE_AFTER, Presence
from fairtable.tables.models import Table, new_table_id
from fairtable.tournaments.actions import entering
from tests.support.jobs import run_jobs
from tests.support.races import interleave
from tests.support.refusals import refused
from tests.support.results import record
from tests.support.tournaments import Contest

committing = pytest.mark.django_db(transaction=True)


def one_after_the_other(rows):
    @transaction.atomic
    def lock():
        for key in sorted(rows.values_list("pk", flat=True)):
            hold(rows.filter(pk=key))

    return lock


def is_on_holiday(game, member):
    return "holiday_until" in game.seat(member)


@committing
@pytest.mark.parametrize("after", ['UPDATE "play_holiday"', "FOR NO KEY UPDATE"])
def test_a_member_moves_while_ending_their_holiday(new_game, after):
    game = new_game(2, speed="day")
    other, away = new_game(game.players, speed="day"), game.mover
    holidays.start_holiday(away, 3)
    assert interleave(partial(holidays.end_holiday, away), game.move, after=after) == ["ok", "ok"]
    assert game.table.version == 1
    assert not is_on_holiday(game, away)
    assert not is_on_holiday(other, away)


@committing
def test_a_game_that_begins_as_a_holiday_ends_has_running_clocks(new_member):
    away, guest = new_member(), new_member()
    table = lobby.open_table(away, lobby.TableRequest("acquire", 2, speed="day"))
    holidays.start_holiday(away, 3)
    joining, ending = partial(lobby.join, guest, table.id), partial(holidays.end_holiday, away)
    assert interleave(joining, ending, after='FROM "play_holiday"') == ["ok", "ok"]
    run_jobs()
    assert [seat.get("holiday") for seat in Table.objects.get().timing["seats"]] == [None, None]


@committing
def test_a_member_deletes_their_account_as_a_tournament_starts(new_member):
    players = [new_member() for _ in range(4)]
    contest = Contest(new_member(is_owner=True), players, game="acquire", table_size=3)
    deleting = partial(delete_account, players[0])
    started, deleted = interleave(contest.start, deleting, after='INSERT INTO "matches_seat"')
    assert (started, contest.state) == ("ok", "running")
    is_playing = players[0].seats.exists()
    assert deleted == ("still_playing" if is_playing else "ok")


@committing
def test_a_member_deletes_their_account_as_their_table_starts(new_member):
    host, guest = new_member(), new_member()
    table = lobby.open_table(host, lobby.TableRequest("acquire", 2), by_program=True)
    lobby.join(guest, table.id, by_program=True)
    starting, deleting = partial(lobby.start, host, table.id), partial(delete_account, guest)
    answers = interleave(starting, deleting, after="FOR NO KEY UPDATE")
    assert answers in (["ok", "still_playing"], ["too_few_players", "ok"])


@committing
def test_a_member_deletes_their_account_as_a_game_that_they_left_ends(new_game):
    game = new_game(3, speed="day")
    gone, second, _last = game.players
    play.leave(gone, game.id)
    leaving, deleting = partial(play.leave, second, game.id), partial(delete_account, gone)
    assert interleave(deleting, leaving, after='UPDATE "accounts_member"') == ["ok", "ok"]
    assert game.table.state == "finished"


@committing
@pytest.mark.parametrize("is_tournament", [False, True])
def test_a_member_who_joins_and_deletes_at_once_is_not_seated(new_member, is_tournament):
    host, member = new_member(is_owner=True), new_member()
    if is_tournament:
        joining = partial(entering.join, member, Contest(host).id)
    else:
        table = lobby.open_table(host, lobby.TableRequest("acquire", 3))
        joining = partial(lobby.join, member, table.id)
    answers = interleave(partial(delete_account, member), joining, after='UPDATE "accounts_member"')
    assert answers in (["ok", "deleted"], ["ok", "ok"])
    assert not member.seats.exists()
    assert not member.tournament_entries.exists()


def test_a_request_that_outlives_its_account_stores_nothing(new_game):
    game = new_game(3)
    member = game.players[0]
    play.leave(member, game.id)
    delete_account(Member.objects.get(pk=member.pk))
    for action in (
        partial(lobby.open_table, member, lobby.TableRequest("reversi", 2)),
        partial(holidays.start_holiday, member, 3),
        partial(private.save_note, member, game.table, "Buy Tower"),
        partial(preferences.change_preferences, member, confirming="always", lets_site_move=True),
    ):
        with refused("deleted"):
            action()


@committing
def test_one_commit_of_many_moves_locks_its_tables_in_order(new_game):
    game = new_game(2)
    table, change = game.table, judge(game.snapshot, play.seeing(game.mover, 0), uptime.now())
    changes = []
    for table_id in sorted((new_table_id() for _ in range(300)), reverse=True):
        table.id = table_id
        table.save(force_insert=True)
        after = replace(
            change.after, terms=dataclasses.replace(change.after.terms, table_id=table_id)
        )
        changes.append(replace(change, after=after))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE matches_table")  # the planner then takes the rows as they lie
    copies = Table.objects.exclude(id=game.id)
    interleave(one_after_the_other(copies), partial(sql.write, changes), after="FOR NO KEY UPDATE")
    assert set(copies.values_list("revision", flat=True)) == {change.after.revision}


@committing
def test_games_that_end_together_never_take_a_rating_after_a_reputation(new_game, new_member):
    north, east, south, west = (new_member() for _ in range(4))
    together = [new_game([north, east], game="reversi"), new_game([south, west])]
    third = new_game([north, south])
    edits = {game.id: partial(departures.concede, seat=0) for game in together}
    interleave(
        partial(change_many, edits, uptime.now()),
        partial(play.concede, north, third.id),
        after='("member_id") DO UPDATE SET "score"',  # the reputations are saved
    )
    assert record(south)["played"] == 2


@committing
def test_members_go_offline_while_others_are_being_recorded(new_member):
    for member in [new_member(), new_member()][::-1]:
        long_ago = timezone.now() - 2 * OFFLINE_AFTER
        Presence.objects.create(member=member, seen_at=long_ago, announced="active")
    recording = one_after_the_other(Presence.objects.all())
    assert interleave(recording, presence.expire, after="FOR NO KEY UPDATE") == ["ok", "ok"]
    presence.expire()
    assert not Presence.objects.exclude(announced="offline").exists()
