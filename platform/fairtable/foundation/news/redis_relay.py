"""Carries news between processes. Each topic has a channel of its own in Redis."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import orjson
import redis
from django.conf import settings
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub

from fairtable.foundation import redis_health
from fairtable.foundation.concurrency.loops import spawn, surviving
from fairtable.foundation.news.recent_news import REMEMBERED_MS
from fairtable.foundation.redis_health import TIMEOUTS

MOST_WAITING = 10_000
RETRY_SECONDS = 0.5
# With no other web process, news is gathered up for this long, in case one has just started.
ALONE_SECONDS = 0.15
QUIET_SECONDS = 5  # with no change for this long, ask whether the connection still works
LONGEST_WAIT_SECONDS = 0.5

SENDER = secrets.token_hex(8)

# A process joins two channels for a topic: the topic's, and a silent one that ends in its own
# name. Comparing their counts tells whether anyone but the sender listens, so that a process is
# not sent back every move that it stores. `pcall`, because a full Redis can still publish.
# It returns how many other processes listen at all, since each also joins the empty topic.
_PUBLISH = """
local prefix, sender, remembered_ms = ARGV[1], ARGV[2], ARGV[3]
for _, item in ipairs(cjson.decode(ARGV[4])) do
    for _, topic in ipairs(item[1]) do
        local channel = prefix .. topic
        local counts = redis.call("PUBSUB", "NUMSUB", channel, channel .. "@" .. sender)
        if counts[2] > counts[4] then
            redis.call("PUBLISH", channel, item[2])
        end
        redis.pcall("SET", channel, "", "PX", remembered_ms)
    end
end
local counts = redis.call("PUBSUB", "NUMSUB", prefix, prefix .. "@" .. sender)
return counts[2] - counts[4]
"""

_Item = tuple[Sequence[str], dict[str, Any]]  # topics, and their news


class Relay:
    """A web process's. It hears only the topics that have a listener here."""

    def __init__(self, deliver: Callable[[Sequence[str], dict[str, Any]], None]) -> None:
        self._deliver = deliver
        # A crowd that connects at once waits for a connection, where a plain pool would fail.
        pool = BlockingConnectionPool.from_url(settings.REDIS_URL, max_connections=8, **TIMEOUTS)
        self._client = Redis(connection_pool=pool)
        self._outbox: asyncio.Queue[_Item] = asyncio.Queue(MOST_WAITING)
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._pong = asyncio.Event()
        self._applied = asyncio.Event()  # set once Redis has every change made so far
        spawn(self._keep_sending())
        spawn(self._keep_listening())
        spawn(redis_health.keep_probing())

    def send_soon(self, topics: Sequence[str], news: dict[str, Any]) -> None:
        if not self._outbox.full():
            self._outbox.put_nowait((topics, news))

    async def _keep_sending(self) -> None:
        publish = self._client.register_script(_PUBLISH)
        while True:
            batch = [await self._outbox.get()]
            batch += [self._outbox.get_nowait() for _ in range(self._outbox.qsize())]
            try:
                if not await publish(args=_arguments(batch)):
                    await asyncio.sleep(ALONE_SECONDS)
            except (redis.RedisError, OSError) as error:
                redis_health.note_failure(error)
                await asyncio.sleep(RETRY_SECONDS)

    async def sent_within(self, age_ms: int, topics: Sequence[str]) -> list[str]:
        """The topics on which any process has sent news in that time."""
        if not topics or redis_health.is_down():
            return []
        asking = self._client.pipeline(transaction=False)
        for topic in topics:
            asking.pttl(_prefix() + topic)
        try:
            kept_for = await asking.execute()
        except (redis.RedisError, OSError) as error:
            redis_health.note_failure(error)
            return list(topics)
        return [t for t, ms in zip(topics, kept_for, strict=True) if ms >= REMEMBERED_MS - age_ms]

    def add(self, topic: str) -> None:
        self._wanted.add(topic)
        self._note_change(topic)

    def discard(self, topic: str) -> None:
        self._wanted.discard(topic)
        self._note_change(topic)

    def _note_change(self, topic: str) -> None:
        if not self._changed:
            self._applied = asyncio.Event()
        self._changed.add(topic)
        self._has_changes.set()

    async def applied(self) -> None:
        if not self._applied.is_set() and not redis_health.is_down():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._applied.wait(), LONGEST_WAIT_SECONDS)

    async def _keep_listening(self) -> None:
        while True:
            try:
                async with self._client.pubsub() as connection:
                    await connection.subscribe(*_channels([""]))  # it needs one to stay open
                    async with asyncio.TaskGroup() as both:
                        both.create_task(self._apply_changes(connection))
                        both.create_task(self._read(connection))
            except* (redis.RedisError, OSError) as errors:
                redis_health.note_failure(errors.exceptions[0])
            self._changed.clear()
            await asyncio.sleep(RETRY_SECONDS)

    async def _apply_changes(self, connection: PubSub) -> None:
        self._changed |= self._wanted
        while True:
            changed, self._changed, applied = self._changed, set(), self._applied
            self._has_changes.clear()
            joined, left = _channels(changed & self._wanted), _channels(changed - self._wanted)
            if joined:
                await connection.subscribe(*joined)
            if left:
                await connection.unsubscribe(*left)
            # Redis answers in order. A connection that is dead but not closed gives no answer.
            self._pong.clear()
            await connection.ping()
            await asyncio.wait_for(self._pong.wait(), redis_health.ANSWER_SECONDS)
            applied.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_changes.wait(), QUIET_SECONDS)

    async def _read(self, connection: PubSub) -> None:
        while True:
            message = await connection.get_message(timeout=2 * QUIET_SECONDS)
            if message and message["type"] == "pong":
                self._pong.set()
            elif message and message["type"] == "message":
                with surviving("relay"):
                    sender, news = orjson.loads(message["data"])
                    if sender != SENDER:
                        topic = message["channel"].decode().removeprefix(_prefix())
                        self._deliver([topic], news)


def send_now(items: Sequence[_Item]) -> None:
    """For workers and commands, which have no event loop."""
    if redis_health.is_down():
        return
    try:
        _blocking_client().eval(_PUBLISH, 0, *_arguments(items))
    except redis.RedisError as error:
        redis_health.note_failure(error)


@cache
def _prefix() -> str:
    # Redis shares its channels between database numbers, and two sites may share a Redis.
    return f"fairtable:news:{urlsplit(settings.REDIS_URL).path.strip('/') or 0}:"


@cache
def _blocking_client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **TIMEOUTS)


def _arguments(items: Sequence[_Item]) -> list[str]:
    signed = [(topics, orjson.dumps([SENDER, news]).decode()) for topics, news in items]
    return [_prefix(), SENDER, str(REMEMBERED_MS), orjson.dumps(signed).decode()]


def _channels(topics: Collection[str]) -> list[str]:
    return [_prefix() + topic + ending for topic in topics for ending in ("", f"@{SENDER}")]
