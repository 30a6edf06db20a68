"""Each fault breaks something, mends it, and returns the moment that the service is back."""

import asyncio
import subprocess
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from random import Random

import psutil
import redis

from bench.drill.club import Club
from bench.drill.errands import Errands
from bench.drill.evidence import Outage, Recovery
from bench.drill.players import Player
from bench.drill.site import Site
from bench.drill.traps import SEATING
from bench.services import Service, wait_for_any

Fault = Callable[[], Awaitable[None]]

SECONDS_BETWEEN = (0.1, 1.0)
SECONDS_DOWN = (0.0, 3.0)
SECONDS_STUCK = (0.0, 6.0)  # long enough to meet the site's timeouts
SHARE_OF_CLIENTS = 0.2
UNREAD_VIEWS = 300  # asked for by one client that has stopped reading
LONGEST_RECOVERY_SECONDS = 30
LONGEST_ERRAND_SECONDS = 90
# A process is killed after so many statements. Many jobs have fewer, and then it dies when the work
# is done, and before the job is struck off.
STATEMENTS_OF_A_JOB, STATEMENTS_OF_A_SEATING = range(1, 20), range(1, 400)


@dataclass
class Saboteur:
    site: Site
    club: Club
    errands: Errands
    chance: Random
    errands_under_way: list[asyncio.Future[object]] = field(default_factory=list)
    _jobs_to_come: list[str] = field(default_factory=list)

    def plan(self, count: int, only: list[str]) -> list[Fault]:
        """The first of the cycle, shuffled. `only` names the kinds instead, in their order."""
        often = [self.clients_drop, self.clients_repeat, self.clock_steps]
        rare = [self.web_killed, self.web_frozen, self.disk_full, self.killed_during_a_job]
        rare += [self.web_stopped, self.clients_stop_reading]
        if self.site.postgres:
            often += [self.redis_restarted_empty]
            rare += [self.network_cut, self.redis_frozen, self.postgres_killed, self.worker_frozen]
            rare += [self.everything_killed, self.postgres_frozen, self.redis_full]
            rare += [self.postgres_restarted, self.worker_killed, self.killed_during_a_job]
        cycle = [*often, *rare, self.killed_while_seating, *often, *often, *rare, *often]
        if unknown := set(only) - {fault.__name__ for fault in cycle}:
            raise SystemExit(f"This site has no such fault: {', '.join(sorted(unknown))}")
        cycle = [getattr(self, name) for name in only] or cycle
        faults = [cycle[number % len(cycle)] for number in range(count)]
        if not only:
            self.chance.shuffle(faults)
        return faults

    def plan_asleep(self, count: int) -> list[Fault]:
        kinds = [self.web_killed, self.clock_steps, self.web_frozen, self.web_stopped]
        if self.site.postgres:
            kinds[:0] = [self.everything_killed, self.postgres_frozen]
            kinds += [self.network_cut, self.postgres_killed]
        return [kinds[number % len(kinds)] for number in range(count)]

    async def inject(self, fault: Fault) -> Recovery:
        await asyncio.sleep(self.chance.uniform(*SECONDS_BETWEEN))
        await fault()
        back_at = time.monotonic()
        stored = dict(
            await asyncio.to_thread(self.site.sql, "SELECT id, version FROM matches_table")
        )
        behind = list(self.club.players)
        while behind := [
            player for player in behind if not player.has(stored.get(player.table_id, 0))
        ]:
            if time.monotonic() - back_at > LONGEST_RECOVERY_SECONDS * self.club.evidence.patience:
                break
            await asyncio.sleep(0.02)
        recovery = Recovery(fault.__name__.replace("_", " "), time.monotonic() - back_at)
        self.club.evidence.recoveries.append(recovery)
        number = len(self.club.evidence.recoveries)
        print(f"{number}. {recovery.fault}: caught up in {recovery.seconds:.2f} s", flush=True)
        for service in self.site.processes:
            await asyncio.to_thread(service.wait_until_ready)
            if service.process.poll() is not None:
                raise RuntimeError(f"{service.log.stem} ended by itself:\n{service.output}")
        return recovery

    async def web_killed(self) -> None:
        web = self.chance.choice(self.site.webs)
        web.kill()
        await self._start_again(web)

    async def web_stopped(self) -> None:
        web = self.chance.choice(self.site.webs)
        await asyncio.to_thread(web.stop)
        await self._start_again(web)

    async def web_frozen(self) -> None:
        is_alone = len(self.site.webs) == 1
        with (
            _frozen(self.chance.choice(self.site.webs)),
            self._outage() if is_alone else nullcontext(),
        ):
            await self._wait(SECONDS_STUCK)

    async def worker_killed(self) -> None:
        worker = self.chance.choice(self.site.workers)
        worker.kill()
        worker.launch()

    async def worker_frozen(self) -> None:
        with _frozen(self.chance.choice(self.site.workers)):
            await self._wait(SECONDS_STUCK)

    async def killed_during_a_job(self) -> None:
        """Every kind of job comes once before any comes again."""
        kinds = self.club.evidence.kinds_of_job
        self._jobs_to_come = self._jobs_to_come or self.chance.sample(kinds, len(kinds))
        await self._kill_during(self._jobs_to_come.pop(), STATEMENTS_OF_A_JOB)

    async def killed_while_seating(self) -> None:
        await self._kill_during(SEATING, STATEMENTS_OF_A_SEATING)

    async def redis_restarted_empty(self) -> None:
        self.site.redis.kill()
        await self._wait(SECONDS_DOWN)
        await _start(self.site.redis)

    async def redis_frozen(self) -> None:
        with _frozen(self.site.redis):
            await self._wait(SECONDS_STUCK)

    async def redis_full(self) -> None:
        with redis.Redis.from_url(self.site.redis.url) as client:
            client.config_set("maxmemory", 1)
            await self._wait(SECONDS_STUCK)
            client.config_set("maxmemory", 0)

    async def postgres_killed(self) -> None:
        await self._take_postgres_down(self.site.postgres.kill)

    async def postgres_restarted(self) -> None:
        await self._take_postgres_down(self.site.postgres.stop)

    async def postgres_frozen(self) -> None:
        with _frozen(self.site.postgres), self._outage():
            await self._wait(SECONDS_STUCK)

    async def network_cut(self) -> None:
        self.site.link.cut()
        with self._outage():
            await self._wait(SECONDS_STUCK)
        self.site.link.mend(drops_connections=self.chance.random() < 0.5)

    async def disk_full(self) -> None:
        """The processes that write the database may write nothing to any file."""
        writer = self.site.postgres or self.site.webs[0]
        _limit_files(writer, "0")
        with self._outage():
            await self._wait(SECONDS_STUCK)
            if self.site.postgres:  # it stops when it cannot write its log of changes
                writer.kill()
                await _start(writer)
        if not self.site.postgres:
            _limit_files(writer, "unlimited")

    async def clock_steps(self) -> None:
        self.site.clock.step()
        self.club.evidence.clock_steps.append(time.time())

    async def everything_killed(self) -> None:
        for service in (*self.site.processes, self.site.postgres, self.site.redis):
            service.kill()
        with self._outage():
            await asyncio.gather(*map(_start, (self.site.postgres, self.site.redis)))
            self.site.launch()
            await asyncio.to_thread(wait_for_any, self.site.webs)

    async def upgraded(self) -> None:
        await asyncio.to_thread(self.site.stop)
        with self._outage():
            self.site.use_checkout(None)
            self.site.launch()
            await asyncio.to_thread(wait_for_any, self.site.webs)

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

    async def _kill_during(self, work: str, statements: range) -> None:
        evidence, traps = self.club.evidence, self.site.traps
        give_up_at = time.monotonic() + LONGEST_ERRAND_SECONDS * evidence.patience
        traps.lay(work, self.chance.choice(statements))
        if errand := self.errands.for_work(work):
            self.errands_under_way.append(asyncio.ensure_future(errand()))
        while not (process_id := traps.caught()):
            if not errand or time.monotonic() > give_up_at:
                traps.lift(work)
                evidence.not_reached.append(work)
                return
            await asyncio.sleep(0.02)
        evidence.interrupted[work] += 1
        print(f"   Caught in {work!r}", flush=True)
        caught = next(each for each in self.site.processes if each.process.pid == process_id)
        caught.kill()
        if caught in self.site.webs:
            await self._start_again(caught)
        else:
            caught.launch()

    async def _start_again(self, web: Service) -> None:
        if len(self.site.webs) > 1:  # the other serves on, so the service is back already
            web.launch()
            return
        with self._outage():
            await _start(web)

    async def _take_postgres_down(self, end: Callable[[], None]) -> None:
        await asyncio.to_thread(end)
        with self._outage():
            await self._wait(SECONDS_DOWN)
            await _start(self.site.postgres)

    @contextmanager
    def _outage(self) -> Iterator[None]:
        began = time.time()
        yield
        self.club.evidence.outages.append(Outage(began, time.time()))

    async def _wait(self, seconds: tuple[float, float]) -> None:
        await asyncio.sleep(self.chance.uniform(*seconds))

    def _some_players(self) -> list[Player]:
        # From the club's own chance: how many are playing must not change the later faults.
        players = self.club.players
        return self.club.chance.sample(players, round(len(players) * SHARE_OF_CLIENTS + 0.49))


@contextmanager
def _frozen(service: Service) -> Iterator[None]:
    service.family()[0].suspend()  # first, so that it starts no more children
    family = service.family()
    try:
        _to_each(family, psutil.Process.suspend)
        yield
    finally:
        _to_each(family, psutil.Process.resume)


def _limit_files(service: Service, size: str) -> None:
    """As the service's own user: in a container, root may not set another user's limits."""

    def limit(process: psutil.Process) -> None:
        command = ["prlimit", f"--pid={process.pid}", f"--fsize={size}:"]
        answer = subprocess.run(command, user=process.uids().real, capture_output=True)
        if answer.returncode and process.is_running():
            raise RuntimeError(answer.stderr.decode())

    _to_each(service.family(), limit)


def _to_each(processes: list[psutil.Process], act: Callable[[psutil.Process], object]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            act(process)


async def _start(service: Service) -> None:
    await asyncio.to_thread(service.start)
