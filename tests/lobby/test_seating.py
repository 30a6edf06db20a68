from dataclasses import replace

import pytest

from fairtable.lobby import actions as lobby
from fairtable.lobby import admission, queries
from fairtable.pages.public_tables import PublicTables
from fairtable.presence import actions as presence
from fairtable.tables.models import Table
from tests.support.races import race
from tests.support.refusals import refused


@pytest.fixture
def host(new_member):
    return new_member()


@pytest.fixture
def table(host):
    return lobby.open_table(host, lobby.TableRequest("acquire", 3))


def fresh(table):
    return Table.objects.get(id=table.id)


def stay_connected(clock, members, minutes):
    for _ in range(3 * minutes):
        presence.record(seen=[member.pk for member in members])
        clock.advance(seconds=20)


def test_only_the_administrator_adds_removes_and_starts(host, table, new_member):
    with refused("too_few_players") as caught:
        lobby.start(host, table.id)
    assert caught.value.message == "The game needs 1 more player."
    guest = new_member()
    lobby.join(guest, table.id)
    lobby.join(guest, table.id)
    seat = table.seats.get(member=guest)
    for action in (lobby.start, lobby.add_computer, lambda *who: lobby.remove_seat(*who, seat.pk)):
        with refused("not_administrator"):
            action(guest, table.id)
    lobby.remove_seat(host, table.id, seat.pk)
    with refused("not_for_you"):
        lobby.join(guest, table.id)
    lobby.add_computer(host, table.id)
    assert lobby.start(host, table.id).state == "playing"
    with refused("not_open"):
        lobby.join(new_member(), table.id)


def test_the_role_passes_on_and_the_last_person_out_closes_the_table(host, table, new_member):
    guest = new_member()
    lobby.add_computer(host, table.id)
    lobby.join(guest, table.id)
    with refused("full"):
        lobby.join(new_member(), table.id)
    lobby.leave(host, table.id)
    assert fresh(table).administrator == guest
    lobby.leave(guest, table.id)
    assert fresh(table).state == "abandoned"
    assert PublicTables("1").seen_by(None).open_tables == ()


def test_a_host_who_has_gone_loses_the_role_and_a_dead_table_closes(clock, host, table, new_member):
    guest = new_member()
    lobby.join(guest, table.id)
    stay_connected(clock, [guest], minutes=2)
    assert fresh(table).administrator == guest
    stay_connected(clock, [guest], minutes=8)
    assert [seat.member for seat in table.seats.all()] == [guest]
    clock.advance(minutes=10)
    assert fresh(table).state == "abandoned"


def test_a_member_who_waited_two_minutes_is_called_back_but_a_program_is_not(
    clock, host, table, new_member
):
    guest, program = new_member(), new_member()
    lobby.join(guest, table.id)
    lobby.join(program, table.id, by_program=True)
    stay_connected(clock, [host, guest], minutes=3)
    assert lobby.start(host, table.id).state == "open"
    assert [seat.member for seat in queries.called_back(fresh(table))] == [guest]
    assert lobby.confirm(guest, table.id).state == "playing"


def test_a_member_called_back_for_being_offline_is_still_asked_on_returning(
    clock, host, table, new_member
):
    guest = new_member()
    lobby.join(guest, table.id)
    presence.record(acted=[guest.pk])
    clock.advance(seconds=40)
    assert lobby.start(host, table.id).state == "open"
    presence.record(seen=[guest.pk])
    assert [seat.member for seat in queries.called_back(fresh(table))] == [guest]
    assert lobby.confirm(guest, table.id).state == "playing"


def test_a_late_answer_to_the_call_starts_nothing(clock, host, table, new_member):
    guest = new_member()
    lobby.join(guest, table.id)
    stay_connected(clock, [host, guest], minutes=3)
    lobby.start(host, table.id)
    stay_connected(clock, [host, guest], minutes=3)
    assert lobby.confirm(guest, table.id).state == "open"


def test_a_member_sits_at_a_limited_number_of_tables(host, table, monkeypatch):
    monkeypatch.setattr(admission, "MOST_TABLES_AT_ONCE", 1)
    with refused("too_many_tables"):
        lobby.open_table(host, lobby.TableRequest("acquire", 3))


@pytest.mark.django_db(transaction=True)
def test_the_last_seat_goes_to_one_member_and_a_game_starts_once(host, table, new_member):
    lobby.add_computer(host, table.id)
    rivals = [new_member() for _ in range(3)]
    joins = race(*(lambda rival=rival: lobby.join(rival, table.id) for rival in rivals))
    assert sorted(joins) == ["full", "full", "ok"]
    assert sorted(race(*[lambda: lobby.start(host, table.id)] * 2)) == ["not_open", "ok"]


def test_someone_who_keeps_coming_and_going_must_wait_but_can_always_leave(
    table, new_member, clock, monkeypatch
):
    monkeypatch.setattr(admission, "SEATS_GIVEN_UP", replace(admission.SEATS_GIVEN_UP, most=2))
    restless, wanted = new_member(), lobby.TableRequest("acquire", 3)
    for own in [lobby.open_table(restless, wanted) for _ in range(3)]:
        lobby.leave(restless, own.id)
    with refused("too_fast"):
        lobby.open_table(restless, wanted)
    with refused("too_fast"):
        lobby.join(restless, table.id)
    clock.advance(minutes=11, sweep=False)
    assert lobby.join(restless, table.id).seats.count() == 2
