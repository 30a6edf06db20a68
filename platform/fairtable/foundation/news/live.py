"""News for open sockets: handed over inside this process, and through Redis to the others.

News may be lost. It only ever says "look again", and the database stays the truth.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from django.conf import settings
from django.db import transaction

from fairtable.foundation.concurrency.loops import spawn, surviving
from fairtable.foundation.news import recent_news

if TYPE_CHECKING:  # a site with no Redis never loads its client
    from fairtable.foundation.news.redis_relay import Relay

News: TypeAlias = dict[str, Any]
Listener: TypeAlias = Callable[[str, News], Awaitable[None]]

LOBBY = "lobby"
PRESENCE = "presence:"  # each process reads these from the database, so none goes through Redis

_listeners: dict[str, set[Listener]] = {}
_loop: asyncio.AbstractEventLoop | None = None
_relay: "Relay | None" = None


def table_topic(table_id: str) -> str:
    return f"table:{table_id}"


def member_topic(member_id: int) -> str:
    """Anything that only this member may hear. Their pages call it `me`."""
    return f"member:{member_id}"


def start() -> None:
    global _loop, _relay
    _loop = asyncio.get_running_loop()
    recent_news.start()
    if settings.REDIS_URL:
        from fairtable.foundation.news.redis_relay import Relay

        _relay = Relay(deliver)


def subscribe(topic: str, listener: Listener) -> None:
    if _relay and topic not in _listeners and not topic.startswith(PRESENCE):
        _relay.add(topic)
    _listeners.setdefault(topic, set()).add(listener)


async def subscribed() -> None:
    """Returns once other processes' news reaches every listener here, or Redis is not answering."""
    if _relay:
        await _relay.applied()


async def with_news_within(age_ms: int, topics: Sequence[str]) -> list[str]:
    """For a new listener: the topics on which it may have missed news that is at most so old."""
    heard_here = recent_news.within(age_ms, topics)
    if _relay is None:
        return heard_here
    began = time.monotonic()
    await subscribed()
    age_ms += round(1000 * (time.monotonic() - began))
    others = [topic for topic in topics if topic not in heard_here]
    return heard_here + await _relay.sent_within(age_ms, others)


def unsubscribe(topic: str, listener: Listener) -> None:
    if listeners := _listeners.get(topic):
        listeners.discard(listener)
        if not listeners:
            del _listeners[topic]
            if _relay and not topic.startswith(PRESENCE):
                _relay.discard(topic)


def publish(*topics: str, news: News | None = None) -> None:
    """Tell the topics' listeners in every process, once the current transaction has committed."""
    publish_each([(topics, news or {})])


def publish_each(items: Sequence[tuple[Sequence[str], News]]) -> None:
    if items:
        transaction.on_commit(lambda: _send(items))


def _send(items: Sequence[tuple[Sequence[str], News]]) -> None:
    if _loop is not None:
        _loop.call_soon_threadsafe(_send_from_loop, items)
    elif settings.REDIS_URL:
        from fairtable.foundation.news.redis_relay import send_now

        send_now(items)


def _send_from_loop(items: Sequence[tuple[Sequence[str], News]]) -> None:
    for topics, news in items:
        deliver(topics, news)
        if _relay:
            _relay.send_soon(topics, news)


def deliver(topics: Sequence[str], news: News) -> None:
    """Tell this process's listeners only. Call it on the event loop."""
    recent_news.note(topics)
    for topic in topics:
        if topic in _listeners:
            spawn(_tell(topic, news))


async def _tell(topic: str, news: News) -> None:
    for listener in tuple(_listeners.get(topic, ())):
        with surviving(topic):
            await listener(topic, news)
