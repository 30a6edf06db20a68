"""The one way that a game in progress changes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext

from django.db import transaction

from fairtable.core import live, moments
from fairtable.core.refused import Refused
from fairtable.matches.models import Remark
from fairtable.play import finisher, rounds, sql
from fairtable.play.draft import Draft
from fairtable.play.round import Round


def change(table_id: str, edit: Callable[[Draft], None], now: int) -> Round:
    """Edit the latest round and store it. The loser of a race is judged again, afterwards."""
    round = rounds.remembered(table_id) or rounds.load(table_id)
    while True:
        draft, refusal = Draft(round, now), None
        try:
            edit(draft)
        except Refused as refused:
            refusal = refused
        if refusal is None and draft.needed and store([draft]):
            return draft.round
        latest = rounds.load(table_id)
        if latest.revision == round.revision:
            if refusal:
                raise refusal
            return latest
        round = latest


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
        rounds.remember(draft.round)
        live.publish(*concerned(draft), news={"revision": draft.round.revision})
    return won


def _remarks(draft: Draft) -> Iterator[Remark]:
    made_at = moments.as_datetime(draft.now)
    for version, line in draft.remarks:
        yield Remark(table_id=draft.table_id, version=version, line=line, made_at=made_at)


def concerned(draft: Draft) -> list[str]:
    """The topics that hear of a change."""
    before, after = draft.before, draft.round
    topics = [live.table_topic(draft.table_id)]
    if after.is_playing and after.is_paused == before.is_paused:
        seats = {*before.people_to_move()} ^ {*after.people_to_move()} | {*draft.departed}
    else:
        seats = {*before.people_playing()}
    if not after.is_playing:
        topics.append(live.LOBBY)
    members = (after.setting.sitters[seat].member_id for seat in seats)
    return topics + [live.member_topic(member_id) for member_id in members if member_id]
