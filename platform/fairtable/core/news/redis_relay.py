"""Carries news between processes, on one Redis channel."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import orjson
import redis
import redis.asyncio
from django.conf import settings

from fairtable.core import redis_health
from fairtable.core.concurrency.loops import spawn, surviving
from fairtable.core.redis_health import TIMEOUTS

MOST_WAITING = 10_000
RETRY_SECONDS = 0.5
QUIET_SECONDS = 5  # with no news for this long, ask whether the subscription still works

_SENDER = secrets.token_hex(8)
_outbox: asyncio.Queue[bytes] = asyncio.Queue(MOST_WAITING)


def start(deliver: Callable[[Sequence[str], dict[str, Any]], None]) -> None:
    spawn(_listen(deliver))
    spawn(_send_outbox())
    spawn(redis_health.keep_probing())


def send_soon(topics: Sequence[str], news: dict[str, Any]) -> None:
    if not _outbox.full():
        _outbox.put_nowait(orjson.dumps([_SENDER, topics, news]))


def send_now(topics: Sequence[str], news: dict[str, Any]) -> None:
    """For workers and commands, which have no event loop."""
    if redis_health.is_down():
        return
    try:
        _blocking_client().publish(_channel(), orjson.dumps([[_SENDER, topics, news]]))
    except redis.RedisError as error:
        redis_health.note_failure(error)


@cache
def _blocking_client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **TIMEOUTS)


@cache
def _channel() -> str:
    # Redis shares its channels between database numbers, and two sites may share a Redis.
    return f"fairtable:news:{urlsplit(settings.REDIS_URL).path.strip('/') or 0}"


async def _send_outbox() -> None:
    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, **TIMEOUTS)
    while True:
        batch = [await _outbox.get()]
        batch += [_outbox.get_nowait() for _ in range(_outbox.qsize())]
        try:
            await client.publish(_channel(), b"[" + b",".join(batch) + b"]")
        except (redis.RedisError, OSError) as error:
            redis_health.note_failure(error)
            await asyncio.sleep(RETRY_SECONDS)


async def _listen(deliver: Callable[[Sequence[str], dict[str, Any]], None]) -> None:
    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, **TIMEOUTS)
    while True:
        try:
            async with client.pubsub() as subscription:
                await subscription.subscribe(_channel())
                while True:
                    message = await _next_message(subscription)
                    if message["type"] == "message":
                        with surviving("relay"):
                            for sender, topics, news in orjson.loads(message["data"]):
                                if sender != _SENDER:
                                    deliver(topics, news)
        except (redis.RedisError, OSError) as error:
            redis_health.note_failure(error)
            await asyncio.sleep(RETRY_SECONDS)


async def _next_message(subscription: redis.asyncio.client.PubSub) -> dict[str, Any]:
    """It may be the answer to a ping. A connection that is dead but not closed gives none."""
    message: dict[str, Any] | None = await subscription.get_message(timeout=QUIET_SECONDS)
    if message is None:
        await subscription.ping()
        message = await subscription.get_message(timeout=redis_health.ANSWER_SECONDS)
    if message is None:
        raise TimeoutError
    return message
