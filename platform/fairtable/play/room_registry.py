"""The rooms of this process: one for each table that has a socket here."""

from fairtable.core.concurrency import database_threads
from fairtable.core.concurrency.loops import spawn
from fairtable.play import sql
from fairtable.play.room import Room, Watcher

CHECK_SECONDS = 1

_rooms: dict[str, Room] = {}
_entered: dict[str, int] = {}


def enter(table_id: str) -> Room:
    """Subscribe before reading, so that no change can fall in between."""
    if table_id not in _rooms:
        _rooms[table_id] = Room(table_id)
    _entered[table_id] = _entered.get(table_id, 0) + 1
    return _rooms[table_id]


def leave(room: Room, watcher: Watcher) -> None:
    room.watchers.discard(watcher)
    _entered[room.table_id] -= 1
    if not _entered[room.table_id]:
        del _entered[room.table_id], _rooms[room.table_id]
        room.close()


async def check_revisions() -> None:
    """News may be lost, and a command with no Redis sends none. The database has it all."""
    shown = {table_id: room.snapshot.revision for table_id, room in _rooms.items() if room.snapshot}
    if not shown:
        return
    for table_id, revision in await database_threads.for_upkeep.run(sql.newer_than, shown):
        room = _rooms.get(table_id)
        if room and room.snapshot and room.snapshot.revision < revision:
            spawn(room.read_again(revision))
