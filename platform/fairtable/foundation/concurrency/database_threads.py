"""How the event loop reaches the database.

Channels' own wrapper opens a connection for each call. These threads keep theirs until it fails.
"""

import asyncio
from collections.abc import Callable, Collection, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from django.db import Error, connection
from django.utils import translation

from fairtable.foundation.concurrency.loops import spawn

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

LARGEST_BATCH = 200


class DatabaseThread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix=name)

    def run(
        self, work: Callable[..., T], *args: Any, language: str | None = None
    ) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._executor, _run, work, args, language)


def _run(work: Callable[..., T], args: tuple[Any, ...], language: str | None) -> T:
    if language:
        translation.activate(language)
    try:
        return work(*args)
    except Error:
        connection.close()  # so that a broken one is replaced next time
        raise


# Separate threads, so that a move never waits behind a crowd that connects.
for_moves = DatabaseThread("moves")
for_messages = DatabaseThread("messages")
for_arrivals = DatabaseThread("arrivals")
for_upkeep = DatabaseThread("upkeep")


class SharedRead(Generic[Key, Value]):
    """Answers many callers with one query.

    A caller who arrives while a query is running waits for the next one, so that no answer is older
    than its question.
    """

    def __init__(self, read: Callable[[Collection[Key]], Mapping[Key, Value]]) -> None:
        self._read = read
        self._waiting: list[tuple[Key, asyncio.Future[Value | None]]] = []
        self._reading = False

    def get(self, key: Key) -> asyncio.Future[Value | None]:
        answer: asyncio.Future[Value | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        if not self._reading:
            self._reading = True
            spawn(self._answer_all())
        return answer

    async def _answer_all(self) -> None:
        try:
            while batch := self._waiting[:LARGEST_BATCH]:
                del self._waiting[:LARGEST_BATCH]
                read = for_arrivals.run(self._read, {key for key, _answer in batch})
                await asyncio.wait([read])
                for key, answer in batch:
                    if answer.done():  # its socket has gone
                        continue
                    if error := read.exception():
                        answer.set_exception(error)
                    else:
                        answer.set_result(read.result().get(key))
        finally:
            self._reading = False
