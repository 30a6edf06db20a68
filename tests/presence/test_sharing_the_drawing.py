"""The one thread that draws live parts is shared among members, whatever keys they ask for."""

import asyncio

import pytest

from accounts.models import Member
from fairtable.presence import part_watchers
from fairtable.presence.handshake import Caller
from tests.support import loops

MODEST = "drawn:lobby:1"


class Tab:
    def __init__(self, member_id, address):
        member = Member(pk=member_id) if member_id else None
        self.caller = Caller(member, None, address, "en", in_browser=True)
        self.was_told = asyncio.Event()

    async def send_json(self, message):
        self.was_told.set()


@pytest.mark.parametrize(
    "greedy",
    [lambda tab: Tab(1, f"203.0.113.{tab}"), lambda tab: Tab(None, f"2001:db8::{tab}")],
    ids=["a member", "a visitor"],
)
def test_whoever_watches_many_keys_waits_for_them_alone(monkeypatch, greedy):
    drawn = []

    def drawn_for(topic, callers):
        drawn.append(topic)
        return {}, 30

    monkeypatch.setattr(part_watchers, "drawn_for", drawn_for)
    tabs = {f"drawn:lobby:{page}": greedy(page) for page in range(2, 10)}
    tabs[MODEST] = Tab(2, "203.0.113.2")

    async def watch():
        for topic, tab in tabs.items():
            part_watchers.watchers_of(topic).add(tab)
            part_watchers.watchers_of(topic).draw_for(tab)
        for topic, tab in tabs.items():
            await asyncio.wait_for(tab.was_told.wait(), 30)
            part_watchers.watchers_of(topic).discard(tab)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    loops.run(watch())
    assert drawn.index(MODEST) == 1
    assert sorted(drawn) == sorted(tabs)
