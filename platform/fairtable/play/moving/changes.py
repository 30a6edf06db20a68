"""The one way that a game in progress changes: judge its latest snapshot, then store the result.

No lock is held. A change is stored only if the table's revision is still the one that was judged,
and the loser of such a race is judged again on the winner's result.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TypeAlias

from django.db import Error as DatabaseError
from django.db import connection

from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.database.locks import hold
from fairtable.foundation.refused import Refused
from fairtable.play.moving import loading, uptime
from fairtable.play.moving.faults import set_aside
from fairtable.play.moving.storing import in_commits, store
from fairtable.play.state import downtime
from fairtable.play.state.draft import Change, Edit, SeatEdit, if_seated, judge
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.models import CannotBePlayed, Table, TableState

Answer: TypeAlias = Snapshot | Exception


def change(table_id: str, edit: Edit, now: int | None = None) -> Snapshot:
    """Inside a transaction, give the time that was read before it: see `database.locks`."""
    answer = change_many({table_id: edit}, now or uptime.now())[table_id]
    if isinstance(answer, Exception):
        raise answer
    return answer


def change_many(edits: Mapping[str, Edit], now: int) -> dict[str, Answer]:
    """Different tables share a commit, and each gets an answer of its own."""
    answers: dict[str, Answer] = {}
    asked_at, downtime_then = now, downtime.total()
    to_judge = loading.remembered_or_loaded(edits)
    while to_judge:
        # While this waited for the database, an outage may have passed or the clock stepped back.
        now = min(asked_at + max(0, downtime.total() - downtime_then), milliseconds.now())
        changes: list[Change] = []
        judged: dict[str, int] = {}
        for table_id, snapshot in to_judge.items():
            answers[table_id] = snapshot
            if isinstance(snapshot, Refused):
                continue
            try:
                if changed := judge(downtime.given_back(snapshot), edits[table_id], now):
                    changes.append(changed)
            except CannotBePlayed as refusal:
                set_aside(table_id, now)
                answers[table_id] = refusal
                continue
            except Refused as refusal:
                answers[table_id] = refusal
            except Exception as fault:
                answers[table_id] = fault
                continue
            judged[table_id] = snapshot.revision
        stored: dict[str, Answer] = {}
        for together in in_commits(changes):
            stored |= _store_each(together)
        answers |= stored
        # A refusal, or "nothing to do", stands only if the snapshot proves to be the latest.
        to_judge = {
            table_id: latest
            for table_id, latest in loading.load_many(judged.keys() - stored.keys()).items()
            if isinstance(latest, Refused) or latest.revision != judged[table_id]
        }
    return answers


def change_own_seats(
    member_id: int, table_ids: Iterable[str], edit: SeatEdit, now: int | None = None
) -> None:
    """In those of the games that go on, and can be played."""
    for table_id in table_ids:
        with suppress(CannotBePlayed):
            change(table_id, if_seated(member_id, edit), now)


def hold_turn_based_games(member: Member) -> list[str]:
    """For a transaction that changes them all. It must lock them together: see `database.locks`."""
    games = Table.objects.filter(state=TableState.PLAYING, turn_seconds__isnull=False)
    return [table.id for table in hold(games.filter(seats__member=member))]


def _store_each(changes: list[Change]) -> dict[str, Answer]:
    """Leaves out the tables at which another change came first."""
    try:
        won = store(changes)
    except Exception as fault:
        if isinstance(fault, DatabaseError) and not connection.in_atomic_block:
            connection.close()  # so that a broken one is replaced
        if len(changes) == 1:
            return {changes[0].table_id: fault}
        # The fault may be one table's, and must not cost the others their moves.
        return {key: answer for one in changes for key, answer in _store_each([one]).items()}
    return {change.table_id: change.after for change in changes if change.table_id in won}
