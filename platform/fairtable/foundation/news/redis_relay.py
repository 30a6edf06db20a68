"""Hands news to Redis, for the other processes. Each topic has a channel of its own."""

import asyncio
import secrets
from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import orjson
import redis
import redis.asyncio
from django.conf import settings

from fairtable.foundation import redis_health
from fairtable.foundation.concurrency.loops import spawn
from fairtable.foundation.news.recent_news import REMEMBERED_MS
from fairtable.foundation.redis_health import TIMEOUTS

MOST_WAITING = 10_000
RETRY_SECONDS = 0.5
# With no other web process, news is only gathered up for Redis, in case one has just started.
ALONE_SECONDS = 0.15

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

_Item = tuple[Sequence[str], str]

_outbox: asyncio.Queue[_Item] = asyncio.Queue(MOST_WAITING)


def start() -> None:
    spawn(_send_outbox())


def send_soon(topics: Sequence[str], news: dict[str, Any]) -> None:
    if not _outbox.full():
        _outbox.put_nowait(_item(topics, news))


def send_now(items: Sequence[tuple[Sequence[str], dict[str, Any]]]) -> None:
    """For workers and commands, which have no event loop."""
    if redis_health.is_down():
        return
    try:
        _blocking_client().eval(_PUBLISH, 0, *_arguments([_item(*item) for item in items]))
    except redis.RedisError as error:
        redis_health.note_failure(error)


async def sent_within(age_ms: int, topics: Sequence[str]) -> list[str]:
    """The topics on which any process has sent news in that time."""
    if not topics or redis_health.is_down():
        return []
    asking = client().pipeline(transaction=False)
    for topic in topics:
        asking.pttl(prefix() + topic)
    try:
        kept_for = await asking.execute()
    except (redis.RedisError, OSError) as error:
        redis_health.note_failure(error)
        return list(topics)
    return [t for t, ms in zip(topics, kept_for, strict=True) if ms >= REMEMBERED_MS - age_ms]


@cache
def prefix() -> str:
    # Redis shares its channels between database numbers, and two sites may share a Redis.
    return f"fairtable:news:{urlsplit(settings.REDIS_URL).path.strip('/') or 0}:"


@cache
def client() -> redis.asyncio.Redis:
    # A crowd that connects at once waits for a connection, where a plain pool would fail.
    pool = redis.asyncio.BlockingConnectionPool.from_url(
        settings.REDIS_URL, max_connections=8, **TIMEOUTS
    )
    return redis.asyncio.Redis(connection_pool=pool)


@cache
def _blocking_client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **TIMEOUTS)


def _item(topics: Sequence[str], news: dict[str, Any]) -> _Item:
    return topics, orjson.dumps([SENDER, news]).decode()


def _arguments(items: list[_Item]) -> list[str]:
    return [prefix(), SENDER, str(REMEMBERED_MS), orjson.dumps(items).decode()]


async def _send_outbox() -> None:
    publish = client().register_script(_PUBLISH)
    while True:
        batch = [await _outbox.get()]
        batch += [_outbox.get_nowait() for _ in range(_outbox.qsize())]
        try:
            if not await publish(args=_arguments(batch)):
                await asyncio.sleep(ALONE_SECONDS)
        except (redis.RedisError, OSError) as error:
            redis_health.note_failure(error)
            await asyncio.sleep(RETRY_SECONDS)
