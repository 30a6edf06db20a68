"""How sockets reach `changes`. Moves that arrive during one commit share the next.

Those of one table become one change, so twenty who move together are each sent few views.
"""

import asyncio
from dataclasses import dataclass

from django.utils import translation

from fairtable.foundation.concurrency import database_threads
from fairtable.foundation.concurrency.loops import spawn
from fairtable.play.moving import changes, uptime
from fairtable.play.state.draft import Draft, Edit
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.models import CannotBePlayed


@dataclass(slots=True)
class _Request:
    edit: Edit
    language: str | None
    answer: asyncio.Future[Snapshot]
    failure: Exception | None = None  # of its own edit, when that was last judged


_waiting: dict[str, list[_Request]] = {}  # by table
_writing = False


def change(table_id: str, edit: Edit, language: str | None = None) -> asyncio.Future[Snapshot]:
    """As `changes.change`, from the event loop. A refusal is in the language given."""
    global _writing
    answer = asyncio.get_running_loop().create_future()
    _waiting.setdefault(table_id, []).append(_Request(edit, language, answer))
    if not _writing:
        _writing = True
        spawn(_write_all())
    return answer


async def _write_all() -> None:
    global _writing
    try:
        while batch := _waiting.copy():
            _waiting.clear()
            try:
                answers = await database_threads.for_moves.run(_write, batch)
            except Exception as fault:
                answers = dict.fromkeys(batch, fault)
            for table_id, requests in batch.items():
                for request in requests:
                    _answer(request, answers[table_id])
    finally:
        _writing = False


def _answer(request: _Request, answer: changes.Answer) -> None:
    if request.answer.done():  # its socket has gone
        return
    if isinstance(answer, Exception):
        request.answer.set_exception(answer)
    elif request.failure:
        request.answer.set_exception(request.failure)
    else:
        request.answer.set_result(answer)


def _write(batch: dict[str, list[_Request]]) -> dict[str, changes.Answer]:
    active = translation.get_language()

    def edit(draft: Draft) -> None:
        nonlocal active
        for request in batch[draft.table_id]:
            if request.language and request.language != active:  # switching is slow
                translation.activate(active := request.language)
            request.failure = None
            try:
                draft.attempt(request.edit)
            except CannotBePlayed:
                raise
            except Exception as failure:
                request.failure = failure

    return changes.change_many(dict.fromkeys(batch, edit), uptime.now())
