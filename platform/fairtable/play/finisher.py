"""Stores what a departure or an ending brings, in the transaction of the change itself."""

from fairtable.core import moments
from fairtable.matches.models import Seat, Table
from fairtable.play.draft import Draft
from fairtable.ratings import actions as ratings
from reputation import actions as reputation


def settle(draft: Draft) -> None:
    round = draft.round
    if round.is_playing and not draft.departed:
        return
    table = Table.objects.get(id=round.setting.table_id)
    seats = list(table.seats.select_related("member"))
    if not round.is_playing:
        table.ending, table.ended_at = round.ending, moments.as_datetime(draft.now)
        table.save(update_fields=["ending", "ended_at"])
    for number, (seat, timing) in enumerate(zip(seats, round.timing.seats, strict=True)):
        seat.departure, seat.departure_order = timing.departure, timing.departure_order
        seat.ran_out_of_time = timing.ran_out_of_time
        seat.occupied = round.is_playing and not timing.departure
        seat.ended_at = table.ended_at
        if round.result:
            seat.rank, seat.score = round.result.ranks[number], round.result.scores[number]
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
