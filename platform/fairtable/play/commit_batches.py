"""The quick way for an ordinary move: judged on the event loop, and stored with its neighbours.

All moves that arrive while one commit waits for the disk share the next. Whatever is not ordinary
(a refusal, a lost race, a departure, an ending, an outage) is left to `changes.change`.
"""

import asyncio
from collections.abc import Callable

from django.db import Error as DatabaseError

from fairtable.core.concurrency import database_threads
from fairtable.core.concurrency.loops import spawn
from fairtable.core.news import live
from fairtable.core.refused import Refused
from fairtable.play import changes, loading, sql, uptime
from fairtable.play.draft import Draft

_waiting: dict[str, tuple[Draft, asyncio.Future[bool]]] = {}
_writing = False


async def change(table_id: str, edit: Callable[[Draft], None]) -> bool:
    """True once the change is committed and announced. False if the caller must make it."""
    global _writing
    snapshot, now = loading.remembered(table_id), uptime.now_if_up()
    if snapshot is None or now is None or table_id in _waiting:
        return False
    draft = Draft(snapshot, now)
    try:
        edit(draft)
    except Refused:
        return False
    if draft.remarks or not draft.needed:
        return False
    draft.seal()
    stored = asyncio.get_running_loop().create_future()
    _waiting[table_id] = (draft, stored)
    if not _writing:
        _writing = True
        spawn(_write_all())
    return bool(await stored)


async def _write_all() -> None:
    global _waiting, _writing
    try:
        while _waiting:
            batch, _waiting = _waiting, {}
            await _write(batch)
    finally:
        _writing = False


async def _write(batch: dict[str, tuple[Draft, asyncio.Future[bool]]]) -> None:
    won: set[str] = set()
    try:
        won = await database_threads.for_moves.run(
            sql.write, [draft for draft, _stored in batch.values()]
        )
    except DatabaseError:
        pass  # each is tried again by itself, and then says what is wrong
    finally:
        for table_id, (draft, stored) in batch.items():
            if table_id in won:
                loading.keep(draft.snapshot)
                live.publish_from_loop(
                    changes.concerned(draft), {"revision": draft.snapshot.revision}
                )
            if not stored.done():  # its socket may have gone
                stored.set_result(table_id in won)
