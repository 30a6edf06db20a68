"""Carries news between processes, on one Redis channel."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import orjson
import redis
import redis.asyncio
from django.conf import settings

from fairtable.core.concurrency.loops import spawn, surviving

log = logging.getLogger(__name__)

MOST_WAITING = 10_000
RETRY_SECONDS = 0.5
QUIET_SECONDS = 10  # after this long with no news, ask whether Redis is still there
_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 2, "socket_timeout": 2}

_SENDER = secrets.token_hex(8)
_outbox: asyncio.Queue[bytes] = asyncio.Queue(MOST_WAITING)
_down = False
_failed_at = -math.inf


def start(deliver: Callable[[Sequence[str], dict[str, Any]], None]) -> None:
    spawn(_listen(deliver))
    spawn(_send_outbox())


def is_down() -> bool:
    """Whether this web process has lost Redis."""
    return _down


def was_down_within(seconds: float) -> bool:
    return time.monotonic() - _failed_at < seconds


def send_soon(topics: Sequence[str], news: dict[str, Any]) -> None:
    if not _outbox.full():
        _outbox.put_nowait(orjson.dumps([_SENDER, topics, news]))


def send_now(topics: Sequence[str], news: dict[str, Any]) -> None:
    """For workers and commands, which have no event loop."""
    try:
        _blocking_client().publish(_channel(), orjson.dumps([[_SENDER, topics, news]]))
    except redis.RedisError as error:
        log.warning("News did not reach Redis: %s", error)


@cache
def _blocking_client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **_TIMEOUTS)


@cache
def _channel() -> str:
    # Redis shares its channels between database numbers, and two sites may share a Redis.
    return f"fairtable:news:{urlsplit(settings.REDIS_URL).path.strip('/') or 0}"


async def _send_outbox() -> None:
    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, **_TIMEOUTS)
    while True:
        batch = [await _outbox.get()]
        batch += [_outbox.get_nowait() for _ in range(_outbox.qsize())]
        try:
            await client.publish(_channel(), b"[" + b",".join(batch) + b"]")
        except (redis.RedisError, OSError) as error:
            log.warning("News did not reach Redis: %s", error)
            await asyncio.sleep(RETRY_SECONDS)


async def _listen(deliver: Callable[[Sequence[str], dict[str, Any]], None]) -> None:
    global _down, _failed_at
    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, **_TIMEOUTS)
    while True:
        try:
            async with client.pubsub() as subscription:
                await subscription.subscribe(_channel())
                _down = False
                while True:
                    message = await subscription.get_message(timeout=QUIET_SECONDS)
                    if message is None:
                        await subscription.ping()
                    elif message["type"] == "message":
                        with surviving("relay"):
                            for sender, topics, news in orjson.loads(message["data"]):
                                if sender != _SENDER:
                                    deliver(topics, news)
        except (redis.RedisError, OSError) as error:
            _down, _failed_at = True, time.monotonic()
            log.warning("REDIS_URL cannot be reached, and the site goes on without it: %s", error)
            await asyncio.sleep(RETRY_SECONDS)
