"""Stores what a departure or an ending brings, in the transaction of the change itself."""

from operator import attrgetter

from django.db.models import Max, Q

from fairtable.foundation import milliseconds
from fairtable.foundation.database.locks import save_held
from fairtable.notifications.actions import take_back
from fairtable.notifications.models import Kind
from fairtable.play.state.draft import Change
from fairtable.play.state.proceedings import Proceedings
from fairtable.ratings import actions as ratings
from fairtable.tables.models import Departure, Seat, Table, TableState
from fairtable.tables.speeds import Speed
from games.abilities import abilities_of
from reputation import actions as reputation

_FROM_TIMING = (
    "driver",
    "departure",
    "departure_order",
    "ran_out_of_time",
    "has_returned",
    "stand_in_turns",
)
_ABOUT_DEPARTING = ("departed_at_version", "departed_at", "in_same_absence")
_SETTLED = (*_FROM_TIMING, *_ABOUT_DEPARTING, "occupied", "ended_at", "rank", "score", "side")
_settled = attrgetter(*_SETTLED)


def is_needed(change: Change) -> bool:
    if not change.after.is_playing or change.departed or change.returned:
        return True
    return abilities_of(change.after.terms.rules).puts_players_out and any(
        before.left_when_out != after.left_when_out
        for before, after in zip(
            change.before.proceedings.seats, change.after.proceedings.seats, strict=False
        )
    )


def settle(change: Change) -> None:
    snapshot = change.after
    table = Table.objects.get(id=change.table_id)
    seats = list(table.seats.select_related("member"))
    sides = snapshot.sides_shown()
    if not snapshot.is_playing:
        table.ending = snapshot.ending
        table.ended_at = change.made_at
        table.save(update_fields=["ending", "ended_at"])
    changed = []
    for number, (seat, sitting) in enumerate(zip(seats, snapshot.proceedings.seats, strict=True)):
        before = _settled(seat)
        for name in _FROM_TIMING:
            setattr(seat, name, getattr(sitting, name))
        if number in change.departed and not seat.has_returned:
            seat.departed_at_version = change.before.version
            seat.departed_at = change.made_at
            seat.in_same_absence = table.is_turn_based and _continues_an_absence(seat)
        if number in change.returned and seat.member_id:  # what it cost is no longer settled
            take_back(seat.member_id, kind=Kind.EXPULSION, url=table.get_absolute_url())
        seat.occupied = snapshot.is_playing and not (sitting.departure or sitting.left_when_out)
        seat.ended_at = table.ended_at
        if snapshot.result:
            seat.rank, seat.score = snapshot.result.ranks[number], snapshot.result.scores[number]
        seat.side = sides[number]
        if _settled(seat) != before:
            changed.append(seat)
    save_held(Seat, changed, _SETTLED)
    ratings.settle(table, seats)
    reputation.settle(table, seats)


def _continues_an_absence(seat: Seat) -> bool:
    """Whether its member has made no move, in any game, since they were last expelled."""
    if seat.departure != Departure.EXPELLED:
        return False
    own = Seat.objects.filter(member=seat.member_id)
    # An expulsion from a table with no clocks cost nothing, so it must not stand for later ones.
    expulsions = own.filter(departure=Departure.EXPELLED).exclude(table__speed=Speed.NONE)
    since = expulsions.aggregate(last=Max("departed_at"))["last"]
    if since is None:
        return False
    played = own.filter(Q(table__state=TableState.PLAYING) | Q(ended_at__gte=since) | Q(pk=seat.pk))
    return not any(
        Proceedings.from_json(sitting).seats[number].last_moved_at > milliseconds.of(since)
        for number, sitting in played.values_list("number", "table__timing")
        if sitting and number is not None
    )
