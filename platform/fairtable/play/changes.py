"""The one way that a game in progress changes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext

from django.db import transaction

from fairtable.core import milliseconds
from fairtable.core.news import live
from fairtable.core.refused import Refused
from fairtable.matches.models import Remark
from fairtable.play import finisher, loading, sql
from fairtable.play.draft import Draft
from fairtable.play.snapshot import Snapshot


def change(table_id: str, edit: Callable[[Draft], None], now: int) -> Snapshot:
    """Edit the latest round and store it. The loser of a race is judged again, afterwards."""
    snapshot = loading.remembered(table_id) or loading.load(table_id)
    while True:
        draft, refusal = Draft(snapshot, now), None
        try:
            edit(draft)
        except Refused as refused:
            refusal = refused
        if refusal is None and draft.needed and store([draft]):
            return draft.snapshot
        latest = loading.load(table_id)
        if latest.revision == snapshot.revision:
            if refusal:
                raise refusal
            return latest
        snapshot = latest


def store(drafts: Sequence[Draft]) -> set[str]:
    """Store drafts of different tables. Returns those tables where no other change came first."""
    for draft in drafts:
        draft.seal()
    # Whatever has consequences beyond the table's row is also remarked on in the log.
    with transaction.atomic() if any(draft.remarks for draft in drafts) else nullcontext():
        won = sql.write(drafts)
        stored = [draft for draft in drafts if draft.table_id in won]
        Remark.objects.bulk_create(remark for draft in stored for remark in _remarks(draft))
        for draft in stored:
            finisher.settle(draft)
    for draft in stored:
        loading.remember(draft.snapshot)
        live.publish(*concerned(draft), news={"revision": draft.snapshot.revision})
    return won


def _remarks(draft: Draft) -> Iterator[Remark]:
    made_at = milliseconds.as_datetime(draft.now)
    for version, line in draft.remarks:
        yield Remark(table_id=draft.table_id, version=version, line=line, made_at=made_at)


def concerned(draft: Draft) -> list[str]:
    """The topics that hear of a change."""
    before, after = draft.before, draft.snapshot
    topics = [live.table_topic(draft.table_id)]
    if after.is_playing and after.is_paused == before.is_paused:
        seats = {*before.people_to_move()} ^ {*after.people_to_move()} | {*draft.departed}
    else:
        seats = {*before.people_playing()}
    if not after.is_playing:
        topics.append(live.LOBBY)
    members = (after.terms.occupants[seat].member_id for seat in seats)
    return topics + [live.member_topic(member_id) for member_id in members if member_id]
