"""Reading snapshots, and remembering the latest of each table in this process.

A remembered snapshot may be out of date, and that is safe: storing checks its revision.
"""

import logging
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Sequence
from threading import Lock

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.play.state.proceedings import Proceedings
from fairtable.play.state.snapshot import Footprint, Occupant, Snapshot, Terms, trail_after
from fairtable.tables import queries
from fairtable.tables.models import (
    CannotBePlayed,
    Seat,
    Table,
    TableState,
    is_among_people,
    is_table_id,
)
from fairtable.tables.moves import moves_at
from games.contract import Result
from games.optional import set_up
from games.shuffle import seed_hash

log = logging.getLogger(__name__)

MOST_REMEMBERED = 10_000

_remembered: OrderedDict[str, Snapshot] = OrderedDict()
_lock = Lock()


def remembered(table_id: str) -> Snapshot | None:
    return _remembered.get(table_id)


def remember(*snapshots: Snapshot) -> None:
    """Keep them once the current transaction commits: one that rolls back never happened."""
    transaction.on_commit(lambda: keep(*snapshots))


def keep(*snapshots: Snapshot) -> None:
    with _lock:
        for snapshot in snapshots:
            if snapshot.is_playing and snapshot.position is None:  # see `without_position`
                continue
            table_id = snapshot.terms.table_id
            known = _remembered.get(table_id)
            if known is None or known.revision < snapshot.revision:
                _remembered[table_id] = snapshot
            _remembered.move_to_end(table_id)
            if len(_remembered) > MOST_REMEMBERED:
                _remembered.popitem(last=False)


def load(table_id: str) -> Snapshot:
    snapshot = load_many([table_id])[table_id]
    if isinstance(snapshot, Refused):
        raise snapshot
    return snapshot


def remembered_or_loaded(table_ids: Collection[str]) -> dict[str, Snapshot | Refused]:
    known = {table_id: snapshot for table_id in table_ids if (snapshot := remembered(table_id))}
    return {**known, **load_many([table_id for table_id in table_ids if table_id not in known])}


def load_many(table_ids: Collection[str]) -> dict[str, Snapshot | Refused]:
    """A table that cannot be read has the reason in its place, and stops no other."""
    if not table_ids:
        return {}
    # Taken before the rows are read, so that none is ahead of its row.
    known = {table_id: remembered(table_id) for table_id in filter(is_table_id, table_ids)}
    tables = queries.with_ids(list(known))
    seats: defaultdict[str, list[Seat]] = defaultdict(list)
    if unknown := [table.id for table in tables if known[table.id] is None]:
        for seat in _seats_at(unknown):
            seats[seat.table_id].append(seat)
    found = {table.id: _latest(table, known[table.id], seats[table.id]) for table in tables}
    return {table_id: found.get(table_id) or queries.no_such_table() for table_id in table_ids}


@prepared
def _seats_at(table_ids: list[str]) -> QuerySet[Seat]:
    return Seat.objects.filter(table__in=table_ids).select_related("member")


def _latest(table: Table, known: Snapshot | None, seats: Sequence[Seat]) -> Snapshot | Refused:
    if table.set_aside_at:
        return CannotBePlayed()
    try:
        if known and known.revision == table.revision:
            # Once a game is over, a player may delete their account, which renames them.
            return replace(known, terms=_terms(table)) if table.is_over else known
        leads_here = known and known.is_playing and known.revision < table.revision
        snapshot = from_row(table, known if leads_here else None, seats)
    except CannotBePlayed as refusal:
        return refusal
    except DatabaseError:
        raise
    except Exception:
        log.exception("Table %s cannot be read", table.id)
        return CannotBePlayed()
    remember(snapshot)
    return snapshot


def from_row(table: Table, earlier: Snapshot | None = None, seats: Sequence[Seat] = ()) -> Snapshot:
    """An earlier snapshot of the same game saves replaying the moves that led to it."""
    if earlier and table.state == TableState.PLAYING:
        snapshot = _snapshot(table, earlier.terms, None)
        # A player who has gone from the game may delete their account, which renames them.
        if snapshot.proceedings.has_someone_gone:
            snapshot = replace(snapshot, terms=_terms(table))
    else:
        snapshot = without_position(table, seats)
    if not table.seed:
        return snapshot
    if earlier and earlier.version < snapshot.proceedings.taken_back_at:
        earlier = None  # some of its moves may no longer stand
    keeps_trail = snapshot.is_playing and snapshot.terms.has_take_backs
    left = earlier.trail if earlier and keeps_trail else ()
    rules, played = snapshot.terms.rules, earlier.version if earlier else 0
    if earlier:
        position = earlier.position
    else:
        players = len(snapshot.terms.occupants)
        position = set_up(rules, players, table.seed, table.options, table.game_venue)
    if played < table.version:
        missed = moves_at(table, after=played, up_to=table.version)
        for version, seat, move in missed.values_list("version", "seat", "move"):
            step = rules.apply(position, seat, move)
            if keeps_trail:
                made = Footprint(version, seat, step.completes, position)
                left = trail_after(left, rules, made, step.state)
            position = step.state
    return replace(snapshot, position=position, progress=rules.progress(position), trail=left)


def without_position(table: Table, seats: Sequence[Seat] = ()) -> Snapshot:
    """Enough for a change to the clocks alone, and no move is replayed for it."""
    seats, result = seats or _seats_at([table.id]), None
    if table.state == TableState.FINISHED:
        result = Result(*zip(*((seat.rank, seat.score) for seat in seats), strict=True))
    return _snapshot(table, _terms(table, seats), result)


def _snapshot(table: Table, terms: Terms, result: Result | None) -> Snapshot:
    return Snapshot(
        terms=terms,
        revision=table.revision,
        version=table.version,
        state=table.state,
        position=None,
        progress=table.progress,
        proceedings=Proceedings.from_json(table.timing),
        log_length=table.log_length,
        latest_lines=table.latest_lines,
        ending=table.ending,
        result=result,
    )


def _terms(table: Table, seats: Sequence[Seat] = ()) -> Terms:
    seats = seats or _seats_at([table.id])
    is_rated = table.rated and is_among_people(seats)
    return Terms(
        table_id=table.id,
        rules=table.rules,
        options=table.all_options,
        pace=table.pace,
        origin=table.origin,
        private=table.private,
        rated=is_rated,
        has_stand_ins=table.has_stand_ins,
        rates_stayers=table.rates_stayers,
        rates_after_leaving=table.rates_after_leaving,
        was_restored=table.was_restored,
        has_take_backs=table.has_take_backs(is_rated=is_rated),
        seed_hash=seed_hash(table.seed) if table.seed and table.about.has_chance else None,
        devices=_shared_devices(seats),
        occupants=tuple(
            Occupant(
                member_id=seat.member_id or seat.holder_id,
                member_name="" if seat.is_computer else seat.name,
                computer_number=seat.computer_number,
                computer_level=seat.computer_level,
                is_program=seat.always_ready,
                side=seat.side,
                is_guest=seat.is_guests,
                is_companion=seat.is_companions,
            )
            for seat in seats
        ),
    )


def _shared_devices(seats: Sequence[Seat]) -> dict[int | None, tuple[int, ...]]:
    return {
        holder: (
            *(number for number, seat in enumerate(seats) if seat.member_id == holder),
            *(number for number, seat in enumerate(seats) if seat.holder_id == holder),
        )
        for holder in {seat.holder_id for seat in seats if seat.holder_id}
    }
