import asyncio

import pytest

from accounts.models import Member
from fairtable.presence import actions, attendance, queries
from fairtable.presence.models import Presence
from fairtable.presence.queries import presence_of
from tests.support import loops


def shown(member):
    return presence_of(Member.objects.get(pk=member.pk))


def test_a_member_who_never_came_is_offline(new_member):
    assert shown(new_member()) == "offline"


def test_a_connected_member_is_active_for_two_minutes_after_each_action(new_member, clock):
    member = new_member()
    actions.record(seen=[member.pk])
    assert shown(member) == "inactive"
    actions.record(acted=[member.pk])
    for _ in range(6):
        assert shown(member) == Presence.objects.get().announced == "active"
        actions.record(seen=[member.pk])  # a heartbeat is not an action
        clock.advance(seconds=20)
    assert shown(member) == Presence.objects.get().announced == "inactive"


def test_a_lease_that_nobody_renews_runs_out_after_thirty_seconds(new_member, clock):
    member = new_member()
    actions.record(acted=[member.pk])
    clock.advance(seconds=29)
    assert shown(member) == "active"
    clock.advance(seconds=1, sweep=False)
    assert shown(member) == "offline"
    actions.expire()
    assert Presence.objects.get().announced == "offline"


def test_renewing_keeps_members_online_and_brings_back_those_who_lapsed(
    new_member, clock, django_assert_max_num_queries
):
    stayed, lapsed, gone = (new_member() for _ in range(3))
    actions.record(seen=[stayed.pk, lapsed.pk, gone.pk])
    clock.advance(seconds=20)
    with django_assert_max_num_queries(3):  # one, between a savepoint and its release
        actions.renew([stayed.pk])
    clock.advance(seconds=20)
    actions.renew([stayed.pk, lapsed.pk])
    announced = Presence.objects.order_by("pk").values_list("announced", flat=True)
    assert list(announced) == ["inactive", "inactive", "offline"]


def test_a_crowd_is_written_in_small_parts_that_leave_nobody_out(monkeypatch):
    recorded, renewed = [], []
    monkeypatch.setattr(actions, "record", lambda **members: recorded.append(members))
    monkeypatch.setattr(actions, "renew", renewed.append)
    monkeypatch.setattr(queries, "announced_since", lambda when: [])
    monkeypatch.setattr(attendance, "MOST_IN_A_WRITE", 2)
    crowd = [1, 2, 303, 504, 905]

    async def evening():
        here = attendance.Attendance()
        arrivals = asyncio.gather(*map(here.arrive, crowd))
        await asyncio.sleep(0)
        here.act(2)
        here.depart(303)
        await here.keep_up()
        await arrivals

    loops.run(evening())
    assert recorded == [
        {"seen": {1, 2}, "acted": {2}, "left": set()},
        {"seen": {303, 504}, "acted": set(), "left": {303}},
        {"seen": {905}, "acted": set(), "left": set()},
    ]
    assert renewed == [{1, 2}, {504, 905}]


@pytest.mark.slow
def test_presence_arrives_live_and_several_tabs_are_one(site, new_member):
    north, east = new_member(), new_member()
    watcher = site.socket("/ws/site/")
    watcher.send("watch", topics=[f"presence:{north.pk}", f"presence:{east.pk}", "lobby"])
    assert [watcher.until("presence")["presence"] for _ in range(2)] == ["offline", "offline"]

    first_tab, second_tab = site.socket("/ws/site/", north), site.socket("/ws/site/", north)
    assert watcher.receive() == {"type": "presence", "member": north.pk, "presence": "inactive"}
    second_tab.send("active")
    assert watcher.receive()["presence"] == "active"
    first_tab.close()
    second_tab.close()  # a reload
    site.socket("/ws/site/", north)
    site.socket("/ws/site/", east)
    assert watcher.receive()["member"] == east.pk

    site.request("POST", "/api/tables", north, json={"game": "acquire", "seats": 2})
    assert watcher.receive() == {"type": "changed", "topic": "lobby"}
    for topics, code in [
        (["desk"], "signed_out"),
        ([f"member:{north.pk}"], "bad_topic"),
        ([7], "bad_topic"),
        (["lobby"] * 201, "too_many"),
    ]:
        watcher.send("watch", topics=topics)
        assert watcher.until("refused")["code"] == code
