"""Stores what a departure or an ending brings, in the transaction of the change itself."""

from fairtable.core import milliseconds
from fairtable.matches.models import Seat, Table
from fairtable.play.draft import Change
from fairtable.ratings import actions as ratings
from reputation import actions as reputation

_FROM_TIMING = ("driver", "departure", "departure_order", "ran_out_of_time")


def settle(change: Change) -> None:
    snapshot = change.after
    if snapshot.is_playing and not change.departed:
        return
    table = Table.objects.get(id=change.table_id)
    seats = list(table.seats.select_related("member"))
    if not snapshot.is_playing:
        table.ending = snapshot.ending
        table.ended_at = milliseconds.as_datetime(snapshot.timing.changed_at)
        table.save(update_fields=["ending", "ended_at"])
    for number, (seat, timing) in enumerate(zip(seats, snapshot.timing.seats, strict=True)):
        for name in _FROM_TIMING:
            setattr(seat, name, getattr(timing, name))
        if number in change.departed:
            seat.departed_at_version = change.before.version
        seat.occupied = snapshot.is_playing and not timing.departure
        seat.ended_at = table.ended_at
        if snapshot.result:
            seat.rank, seat.score = snapshot.result.ranks[number], snapshot.result.scores[number]
    Seat.objects.bulk_update(
        seats, [*_FROM_TIMING, "departed_at_version", "occupied", "ended_at", "rank", "score"]
    )
    ratings.settle(table, seats)
    reputation.settle(table, seats)
