"""Stores what a departure or an ending brings, in the transaction of the change itself."""

from fairtable.core import milliseconds
from fairtable.matches.models import Seat, Table
from fairtable.play.draft import Draft
from fairtable.ratings import actions as ratings
from reputation import actions as reputation


def settle(draft: Draft) -> None:
    snapshot = draft.snapshot
    if snapshot.is_playing and not draft.departed:
        return
    table = Table.objects.get(id=snapshot.terms.table_id)
    seats = list(table.seats.select_related("member"))
    if not snapshot.is_playing:
        table.ending, table.ended_at = snapshot.ending, milliseconds.as_datetime(draft.now)
        table.save(update_fields=["ending", "ended_at"])
    for number, (seat, timing) in enumerate(zip(seats, snapshot.timing.seats, strict=True)):
        seat.departure, seat.departure_order = timing.departure, timing.departure_order
        seat.ran_out_of_time = timing.ran_out_of_time
        seat.occupied = snapshot.is_playing and not timing.departure
        seat.ended_at = table.ended_at
        if snapshot.result:
            seat.rank, seat.score = snapshot.result.ranks[number], snapshot.result.scores[number]
    Seat.objects.bulk_update(
        seats,
        [
            "departure",
            "departure_order",
            "ran_out_of_time",
            "occupied",
            "ended_at",
            "rank",
            "score",
        ],
    )
    ratings.settle(table, seats)
    reputation.settle(table, seats)
