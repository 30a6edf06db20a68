"""Each fault breaks something, mends it, and returns the moment that the service is back."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random

import psycopg

from bench.drill.evidence import Outage, Recovery
from bench.drill.players import Club, Player
from bench.services import Postgres, Redis, Service, Web, Worker, wait_for_any

SECONDS_BETWEEN = (0.1, 1.0)
SECONDS_DOWN = (0.0, 3.0)
SHARE_OF_CLIENTS = 0.2
UNREAD_VIEWS = 300  # asked for by one client that has stopped reading
LONGEST_RECOVERY_SECONDS = 30


@dataclass
class Saboteur:
    postgres: Postgres
    redis: Redis
    webs: list[Web]
    workers: list[Worker]
    club: Club
    chance: Random

    def plan(self, count: int) -> list[Callable[[], Awaitable[None]]]:
        """Every kind comes once before any comes again."""
        often = [self.redis_restarted_empty, self.clients_drop, self.clients_repeat]
        less_often = [
            *(self.web_killed, self.worker_killed, self.postgres_killed),
            *(self.clients_stop_reading, *often),
        ]
        every_kind = [
            self.everything_killed,
            self.postgres_restarted,
            self.web_stopped,
            *less_often,
        ]
        cycle = [*every_kind, *less_often, *often]
        faults = [cycle[number % len(cycle)] for number in range(count)]
        self.chance.shuffle(faults)
        return faults

    async def inject(self, fault: Callable[[], Awaitable[None]]) -> Recovery:
        await asyncio.sleep(self.chance.uniform(*SECONDS_BETWEEN))
        await fault()
        back_at = time.monotonic()
        stored = await asyncio.to_thread(self._stored_versions)
        behind = list(self.club.players)
        while behind := [
            player for player in behind if not player.has(stored.get(player.table_id, 0))
        ]:
            if time.monotonic() - back_at > LONGEST_RECOVERY_SECONDS:
                break
            await asyncio.sleep(0.02)
        recovery = Recovery(fault.__name__.replace("_", " "), time.monotonic() - back_at)
        self.club.evidence.recoveries.append(recovery)
        for service in (*self.webs, *self.workers):
            await asyncio.to_thread(service.wait_until_ready)
            if service.process.poll() is not None:
                raise RuntimeError(f"{service.log.stem} ended by itself:\n{service.output}")
        return recovery

    # The other process serves on, so for these three the timer starts as soon as this one is gone.
    async def web_killed(self) -> None:
        web = self.chance.choice(self.webs)
        web.kill()
        web.launch()

    async def web_stopped(self) -> None:
        web = self.chance.choice(self.webs)
        await asyncio.to_thread(web.stop)
        web.launch()

    async def worker_killed(self) -> None:
        worker = self.chance.choice(self.workers)
        worker.kill()
        worker.launch()

    async def redis_restarted_empty(self) -> None:
        self.redis.kill()
        await asyncio.sleep(self.chance.uniform(*SECONDS_DOWN))
        await _start(self.redis)

    async def postgres_killed(self) -> None:
        await self._take_postgres_down(self.postgres.kill)

    async def postgres_restarted(self) -> None:
        await self._take_postgres_down(self.postgres.stop)

    async def everything_killed(self) -> None:
        for service in (*self.webs, *self.workers, self.postgres, self.redis):
            service.kill()
        began = time.time()
        await asyncio.gather(*map(_start, (self.postgres, self.redis)))
        for service in (*self.webs, *self.workers):
            service.launch()
        await asyncio.to_thread(wait_for_any, self.webs)
        self.club.evidence.outages.append(Outage(began, time.time()))

    async def clients_drop(self) -> None:
        for player in self._some_players():
            if player.socket:
                player.socket.transport.abort()
                player.socket = None

    async def clients_repeat(self) -> None:
        """An old move again, and then the next few three times each."""
        for player in self._some_players():
            player.repeats = 3
            if player.last_message:
                await player.send(player.last_message)

    async def clients_stop_reading(self) -> None:
        seconds = self.chance.uniform(*SECONDS_DOWN)
        deaf = [(player, player.socket) for player in self._some_players() if player.socket]
        for _player, socket in deaf:
            socket.transport.pause_reading()
        for _ in range(UNREAD_VIEWS if deaf else 0):
            await deaf[0][0].send('{"type": "refresh"}')
        await asyncio.sleep(seconds)
        for _player, socket in deaf:
            socket.transport.resume_reading()

    async def _take_postgres_down(self, end: Callable[[], None]) -> None:
        await asyncio.to_thread(end)
        began = time.time()
        await asyncio.sleep(self.chance.uniform(*SECONDS_DOWN))
        await _start(self.postgres)
        self.club.evidence.outages.append(Outage(began, time.time()))

    def _some_players(self) -> list[Player]:
        # From the club's own chance: how many are playing must not change the later faults.
        players = self.club.players
        return self.club.chance.sample(players, round(len(players) * SHARE_OF_CLIENTS + 0.49))

    def _stored_versions(self) -> dict[str, int]:
        with psycopg.connect(self.postgres.url) as database:
            return dict(database.execute("SELECT id, version FROM matches_table").fetchall())


async def _start(service: Service) -> None:
    await asyncio.to_thread(service.start)
