"""Faults that come while nobody is there, and only a turn-based game's clock is running."""

import asyncio
import time
from functools import partial

from bench.drill.evidence import Nap
from bench.drill.faults import Saboteur
from bench.services import open_to_all

ASLEEP_AFTER_SECONDS = 1.5  # with no heartbeat


async def hit_the_sleeping_site(saboteur: Saboteur, faults: int) -> None:
    club, errands = saboteur.club, saboteur.errands

    async def is_asleep() -> bool:
        await club.do("let_everyone_go")
        last_beat = partial(asyncio.to_thread, club.site.sql, "SELECT beat_at FROM play_heartbeat")
        before = await last_beat()
        await asyncio.sleep(ASLEEP_AFTER_SECONDS)
        return before == await last_beat()

    async def read_the_clock() -> tuple[float, float]:
        """As a visitor: a member would show as online, and so wake the site."""
        seats = (await club.ask(None, "GET", f"tables/{table_id}"))["seats"]
        (seat,) = (each for each in seats if each["status"] != "waiting")
        return time.time(), seat["clock_ms"] / 1000

    if faults:
        await asyncio.to_thread(open_to_all, club.site.settings)
    for fault in saboteur.plan_asleep(faults):
        table_id, names = await errands.seated(await errands.extras(2, has_mail=True))
        began, at_first = await read_the_clock()
        await club.expect("The site's sleep", is_asleep)
        hit, asleep = await read_the_clock()
        recovery = await saboteur.inject(fault)
        ended, at_last = await read_the_clock()
        club.evidence.naps += [
            Nap(began, hit, at_first - asleep),
            Nap(hit, ended, asleep - at_last, recovery.fault),
        ]
        await errands.move_at_random(table_id, names)
        alerts = partial(club.site.mailbox.count_about, table_id, names[1])
        await club.expect(f"The mail after {recovery.fault} at night", alerts)
