"""The one way that a game in progress changes."""

from collections.abc import Callable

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
        if refusal is None and draft.needed and store(draft):
            return draft.round
        latest = rounds.load(table_id)
        if latest.revision == round.revision:
            if refusal:
                raise refusal
            return latest
        round = latest


def store(draft: Draft) -> bool:
    """False if another change came first."""
    round = draft.seal()
    if draft.remarks:
        with transaction.atomic():
            if not sql.write([draft]):
                return False
            _store_consequences(draft)
    elif not sql.write([draft]):
        return False
    rounds.remember(round)
    live.publish(*concerned(draft), news={"revision": round.revision})
    return True


def _store_consequences(draft: Draft) -> None:
    """Whatever has consequences beyond the table's row is also remarked on in the log."""
    table_id, made_at = draft.round.setting.table_id, moments.as_datetime(draft.now)
    Remark.objects.bulk_create(
        Remark(table_id=table_id, version=version, line=line, made_at=made_at)
        for version, line in draft.remarks
    )
    finisher.settle(draft)


def concerned(draft: Draft) -> list[str]:
    """The topics that hear of a change."""
    before, after = draft.before, draft.round
    topics = [live.table_topic(after.setting.table_id)]
    if after.is_playing and after.is_paused == before.is_paused:
        seats = {*before.people_to_move()} ^ {*after.people_to_move()} | {*draft.departed}
    else:
        seats = {*before.people_playing()}
    if not after.is_playing:
        topics.append(live.LOBBY)
    members = (after.setting.sitters[seat].member_id for seat in seats)
    return topics + [live.member_topic(member_id) for member_id in members if member_id]
