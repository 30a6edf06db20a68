from http import HTTPStatus
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions.opening import TableRequest, open_table
from fairtable.lobby.actions.seating import seat_computer
from fairtable.lobby.actions.starting import begin_game
from fairtable.play.actions import Earlier
from fairtable.play.moving import uptime
from fairtable.reviews import queries
from fairtable.reviews.jobs import make_review, waiting_for
from fairtable.reviews.models import Review
from fairtable.tables import history
from fairtable.tables.models import Origin, Seat, Table
from fairtable.tables.speeds import Speed

NEW_REVIEWS = Rate(
    "reviews",
    120,
    3600,
    gettext_lazy("You can ask for %(most)s reviews in %(period)s. Wait a little."),
)


def ask_for_review(member: Member | None, table: Table) -> Review:
    """Asking again changes nothing, unless the work failed. With no member, the site is asking."""
    review, asker = queries.review_of(table), member.pk if member else 0
    if review and review.is_ready:
        return review
    if review and queries.is_being_made(review):
        _take_over(table, asker)
        return review
    if reason := queries.why_not_reviewable(table):
        raise Refused("no_review", reason)
    if member:
        NEW_REVIEWS.spend(member.pk)
    with transaction.atomic():
        review, _is_new = Review.objects.get_or_create(table=table)
        make_review.enqueue(key=table.id, table_id=table.id, asker=asker)
    return review


def _take_over(table: Table, asker: int) -> None:
    """A game that is last of somebody's fifty is made in the turns of an opponent who asks too."""
    job = make_review.pending().filter(key=table.id, holder="")
    if (arguments := job.values_list("arguments", flat=True).first()) is None:
        return
    if waiting_for(arguments.get("asker", 0)).count() > waiting_for(asker).count() + 1:
        job.update(arguments=arguments | {"asker": asker})


def try_again(member: Member, earlier: Table, version: int, seat: int, level: str) -> Table:
    """A private game with no clocks, from that position of the same deal, against computers."""
    now, moves = uptime.now(), history.moves(earlier)
    seats = len(earlier.seats.all())
    if seat not in range(seats):
        raise Refused("bad_seat", _("That game had no such seat."), HTTPStatus.BAD_REQUEST)
    if version not in range(len(moves)):
        reason = _("Choose a position from before the game's last move.")
        raise Refused("bad_version", reason, HTTPStatus.BAD_REQUEST)
    request = TableRequest(
        earlier.game, seats, Speed.NONE, rated=False, private=True, options=earlier.all_options
    )
    with transaction.atomic():
        table = open_table(member, request, origin=Origin.RETRY)
        table.rules_version, table.venue = earlier.rules_version, earlier.venue
        own = table.seats.get()
        in_order = [own if each == seat else seat_computer(table, level) for each in range(seats)]
        _number_as_before(in_order, earlier)
        past = Earlier(earlier.seed, moves[:version])
        begin_game(table, now, asker=member, in_order=in_order, earlier=past)
    return table


def _number_as_before(seats: list[Seat], earlier: Table) -> None:
    """A computer keeps its name, and one that takes a person's seat gets a name not yet used."""
    numbers = [seat.computer_number for seat in earlier.seats.all()]
    unused = (number for number in count(1) if number not in numbers)
    for seat, number in zip(seats, numbers, strict=True):
        if seat.is_computer:
            seat.computer_number = number or next(unused)
    Seat.objects.bulk_update(seats, ["computer_number"])
