"""News for open sockets: handed over inside this process, and through Redis to the others.

News may be lost. It only ever says "look again", and the database stays the truth.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeAlias

from django.conf import settings
from django.db import transaction

from fairtable.core.concurrency.loops import spawn, surviving
from fairtable.core.news import recent_news, redis_relay

News: TypeAlias = dict[str, Any]
Listener: TypeAlias = Callable[[str, News], Awaitable[None]]

LOBBY = "lobby"

_listeners: dict[str, set[Listener]] = {}
_loop: asyncio.AbstractEventLoop | None = None


def table_topic(table_id: str) -> str:
    return f"table:{table_id}"


def member_topic(member_id: int) -> str:
    """Anything that only this member may hear. Their pages call it `me`."""
    return f"member:{member_id}"


def start() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    recent_news.start()
    if settings.REDIS_URL:
        redis_relay.start(deliver)


def subscribe(topic: str, listener: Listener) -> None:
    _listeners.setdefault(topic, set()).add(listener)


def unsubscribe(topic: str, listener: Listener) -> None:
    if listeners := _listeners.get(topic):
        listeners.discard(listener)
        if not listeners:
            del _listeners[topic]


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
        for topics, news in items:
            redis_relay.send_now(topics, news)


def _send_from_loop(items: Sequence[tuple[Sequence[str], News]]) -> None:
    for topics, news in items:
        publish_from_loop(topics, news)


def publish_from_loop(topics: Sequence[str], news: News) -> None:
    """For what is known to have been committed."""
    deliver(topics, news)
    if settings.REDIS_URL:
        redis_relay.send_soon(topics, news)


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
