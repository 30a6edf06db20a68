"""The least that Daphne can spend on a move: it reads one frame, and writes one to each seat.

python -m bench.speed.bare_daphne PORT [DATABASE]. With a database, each move is first a row there.
"""

import asyncio
import sqlite3
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import uvloop

asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())

from daphne.server import Server  # noqa: E402  It makes the event loop.

VIEW_BYTES = 1600

port, *stored_in = sys.argv[1:]
database = sqlite3.connect(*stored_in or [":memory:"], check_same_thread=False)
database.executescript(
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS move (at, text)"
)
writer = ThreadPoolExecutor(max_workers=1)
sockets: defaultdict[str, list[Any]] = defaultdict(list)
versions: Counter[str] = Counter()


def store(table: str, move: str) -> None:
    with database:
        database.execute("INSERT INTO move VALUES (?, ?)", (table, move))


def view(table: str) -> dict[str, str]:
    return {"type": "websocket.send", "text": f'{{"version":{versions[table]}}}'.ljust(VIEW_BYTES)}


async def application(scope: Any, receive: Any, send: Any) -> None:
    table = scope["path"]
    await receive()
    await send({"type": "websocket.accept"})
    sockets[table].append(send)
    await send(view(table))
    while (frame := await receive())["type"] == "websocket.receive":
        if stored_in:
            await asyncio.wrap_future(writer.submit(store, table, frame["text"]))
        versions[table] += 1
        for send_to_seat in sockets[table]:
            await send_to_seat(view(table))


Server(
    application,
    endpoints=[f"tcp:port={port}:interface=127.0.0.1"],
    ready_callable=lambda: print("Listening.", flush=True),
).run()
