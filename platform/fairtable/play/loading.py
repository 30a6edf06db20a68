"""Reading rounds, and remembering the latest of each table in this process.

A remembered round may be out of date, and that is safe: storing checks its revision.
"""

from collections import OrderedDict
from collections.abc import Collection
from dataclasses import replace
from threading import Lock

from django.db import transaction

from fairtable.matches import queries
from fairtable.matches.models import Table, TableState, is_table_id
from fairtable.play.snapshot import Occupant, Snapshot, Terms
from fairtable.play.timing import Timing
from games.contract import Result
from games.shuffle import seed_hash

MOST_REMEMBERED = 10_000

_remembered: OrderedDict[str, Snapshot] = OrderedDict()
_lock = Lock()


def remembered(table_id: str) -> Snapshot | None:
    return _remembered.get(table_id)


def remember(snapshot: Snapshot) -> None:
    """Keep it once the current transaction commits: one that rolls back never happened."""
    transaction.on_commit(lambda: keep(snapshot))


def keep(snapshot: Snapshot) -> None:
    table_id = snapshot.terms.table_id
    with _lock:
        known = _remembered.get(table_id)
        if known is None or known.revision < snapshot.revision:
            _remembered[table_id] = snapshot
        _remembered.move_to_end(table_id)
        if len(_remembered) > MOST_REMEMBERED:
            _remembered.popitem(last=False)


def load(table_id: str) -> Snapshot:
    if snapshot := load_many([table_id]).get(table_id):
        return snapshot
    raise queries.no_such_table()


def load_many(table_ids: Collection[str]) -> dict[str, Snapshot]:
    # Taken before the rows are read, so that none is ahead of its row.
    known = {table_id: remembered(table_id) for table_id in filter(is_table_id, table_ids)}
    return {
        table.id: _latest(table, known[table.id]) for table in Table.objects.filter(id__in=known)
    }


def _latest(table: Table, known: Snapshot | None) -> Snapshot:
    if known and known.revision == table.revision:
        # Once a game is over, a player may delete their account, which renames them.
        return replace(known, terms=_terms_and_result(table)[0]) if table.is_over else known
    leads_here = known and known.is_playing and known.revision < table.revision
    snapshot = from_row(table, known if leads_here else None)
    remember(snapshot)
    return snapshot


def from_row(table: Table, earlier: Snapshot | None = None) -> Snapshot:
    if earlier and table.state == TableState.PLAYING:
        terms, result = earlier.terms, None
    else:
        terms, result = _terms_and_result(table)
    position = None
    if table.seed:
        rules, played = terms.rules, earlier.version if earlier else 0
        position = earlier.position if earlier else rules.setup(len(terms.occupants), table.seed)
        if played < table.version:
            missed = table.moves.filter(version__gt=played, version__lte=table.version)
            for seat, move in missed.order_by("version").values_list("seat", "move"):
                position = rules.apply(position, seat, move).state
    return Snapshot(
        terms=terms,
        revision=table.revision,
        version=table.version,
        state=table.state,
        position=position,
        timing=Timing.from_json(table.timing),
        log_length=table.log_length,
        latest_lines=table.latest_lines,
        ending=table.ending,
        result=result,
    )


def _terms_and_result(table: Table) -> tuple[Terms, Result | None]:
    seats = list(table.seats.select_related("member"))
    terms = Terms(
        table_id=table.id,
        rules=table.rules,
        control=table.control,
        private=table.private,
        rated=table.rated and not any(seat.is_computer for seat in seats),
        seed_hash=seed_hash(table.seed) if table.seed and table.rules.about.has_chance else None,
        occupants=tuple(
            Occupant(seat.member_id, seat.member.name if seat.member else "", seat.computer_number)
            for seat in seats
        ),
    )
    if table.state != TableState.FINISHED:
        return terms, None
    ranks, scores = zip(*((seat.rank, seat.score) for seat in seats), strict=True)
    return terms, Result(ranks, scores)
