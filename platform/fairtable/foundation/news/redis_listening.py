"""Hears from Redis the news of other processes, on the topics that have a listener here."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any

import orjson
import redis
from redis.asyncio.client import PubSub

from fairtable.foundation import redis_health
from fairtable.foundation.concurrency.loops import surviving
from fairtable.foundation.news import redis_relay

QUIET_SECONDS = 5  # with no change for this long, ask whether the connection still works
LONGEST_WAIT_SECONDS = 0.5

Deliver = Callable[[Sequence[str], dict[str, Any]], None]


class Subscriptions:
    def __init__(self, deliver: Deliver) -> None:
        self._deliver = deliver
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._has_changes = asyncio.Event()
        self._pong = asyncio.Event()
        self._applied = asyncio.Event()  # set once Redis has every change made so far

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

    async def keep_listening(self) -> None:
        while True:
            try:
                async with redis_relay.client().pubsub() as connection:
                    await connection.subscribe(*_channels([""]))  # it needs one to stay open
                    async with asyncio.TaskGroup() as both:
                        both.create_task(self._apply_changes(connection))
                        both.create_task(self._read(connection))
            except* (redis.RedisError, OSError) as errors:
                redis_health.note_failure(errors.exceptions[0])
            self._changed.clear()
            await asyncio.sleep(redis_relay.RETRY_SECONDS)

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
                    if sender != redis_relay.SENDER:
                        topic = message["channel"].decode().removeprefix(redis_relay.prefix())
                        self._deliver([topic], news)


def _channels(topics: Collection[str]) -> list[str]:
    endings = ("", f"@{redis_relay.SENDER}")  # redis_relay says why there are two
    return [redis_relay.prefix() + topic + ending for topic in topics for ending in endings]
