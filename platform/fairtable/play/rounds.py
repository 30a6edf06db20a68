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
from fairtable.play.round import Round, Setting, Sitter
from fairtable.play.timing import Timing
from games.contract import Result
from games.shuffle import seed_hash

MOST_REMEMBERED = 10_000

_remembered: OrderedDict[str, Round] = OrderedDict()
_lock = Lock()


def remembered(table_id: str) -> Round | None:
    return _remembered.get(table_id)


def remember(round: Round) -> None:
    """Keep it once the current transaction commits: one that rolls back never happened."""
    transaction.on_commit(lambda: keep(round))


def keep(round: Round) -> None:
    table_id = round.setting.table_id
    with _lock:
        known = _remembered.get(table_id)
        if known is None or known.revision < round.revision:
            _remembered[table_id] = round
        _remembered.move_to_end(table_id)
        if len(_remembered) > MOST_REMEMBERED:
            _remembered.popitem(last=False)


def load(table_id: str) -> Round:
    if round := load_many([table_id]).get(table_id):
        return round
    raise queries.no_such_table()


def load_many(table_ids: Collection[str]) -> dict[str, Round]:
    # Taken before the rows are read, so that none is ahead of its row.
    known = {table_id: remembered(table_id) for table_id in filter(is_table_id, table_ids)}
    return {
        table.id: _latest(table, known[table.id]) for table in Table.objects.filter(id__in=known)
    }


def _latest(table: Table, known: Round | None) -> Round:
    if known and known.revision == table.revision:
        # Once a game is over, a player may delete their account, which renames them.
        return replace(known, setting=_setting_and_result(table)[0]) if table.is_over else known
    leads_here = known and known.is_playing and known.revision < table.revision
    round = from_row(table, known if leads_here else None)
    remember(round)
    return round


def from_row(table: Table, earlier: Round | None = None) -> Round:
    if earlier and table.state == TableState.PLAYING:
        setting, result = earlier.setting, None
    else:
        setting, result = _setting_and_result(table)
    position = None
    if table.seed:
        rules, played = setting.rules, earlier.version if earlier else 0
        position = earlier.position if earlier else rules.setup(len(setting.sitters), table.seed)
        if played < table.version:
            missed = table.moves.filter(version__gt=played, version__lte=table.version)
            for seat, move in missed.order_by("version").values_list("seat", "move"):
                position = rules.apply(position, seat, move).state
    return Round(
        setting=setting,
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


def _setting_and_result(table: Table) -> tuple[Setting, Result | None]:
    seats = list(table.seats.select_related("member"))
    setting = Setting(
        table_id=table.id,
        rules=table.rules,
        control=table.control,
        private=table.private,
        rated=table.rated and not any(seat.is_computer for seat in seats),
        seed_hash=seed_hash(table.seed) if table.seed and table.rules.about.has_chance else None,
        sitters=tuple(
            Sitter(seat.member_id, seat.member.name if seat.member else "", seat.computer_number)
            for seat in seats
        ),
    )
    if table.state != TableState.FINISHED:
        return setting, None
    ranks, scores = zip(*((seat.rank, seat.score) for seat in seats), strict=True)
    return setting, Result(ranks, scores)
