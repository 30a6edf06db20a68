from typing import NamedTuple

from django.utils.translation import gettext as _

from fairtable.foundation.refused import Refused
from fairtable.play.computers.asking import can_search
from fairtable.reviews.decisions import moves_copied, versions_to_judge
from fairtable.reviews.jobs import make_review
from fairtable.reviews.models import Review
from fairtable.tables.history import require_played_and_over
from fairtable.tables.models import CannotBePlayed, Ending, Table
from games.contract import Json
from games.levels import has_levels
from games.tools import points
from games.tools.findings import DIGITS, Findings, reconciled

MOMENTS_A_SEAT = 3


class Cost(NamedTuple):
    """What a move did to the chances of winning, against the best move that the review found."""

    version: int  # the move answered this version, so the replay counts it as `version + 1`
    seat: int
    loss: float
    gains: list[float]  # by seat; the mover's own is minus the loss


def review_of(table: Table) -> Review | None:
    """Ready or not. Refused for a game that can have none."""
    require_played_and_over(table)
    if review := Review.objects.filter(table=table).first():
        return review
    if reason := why_not_reviewable(table):
        raise Refused("no_review", reason)
    return None


def why_not_reviewable(table: Table) -> str:
    try:
        rules = table.rules
    except CannotBePlayed as refusal:
        return refusal.message
    if table.is_sealed:
        return _("A challenge can be reviewed once its day is over.")
    if not has_levels(rules):
        return _("%(game)s has no reviews.") % {"game": table.about.name}
    if not can_search(rules):
        return _("This site cannot review this game, because its computer players do not search.")
    return ""


def is_being_made(review: Review) -> bool:
    return make_review.pending().filter(key=review.pk).exists()


def findings(review: Review) -> Findings:
    """The chart, and the mistakes that can be read off it.

    The last move of a game that was cut short cannot. After it the chart has the result, so a slip
    would be charged with the concession that followed it.
    """
    table = review.table
    charted = table.moves_standing - (table.ending != Ending.PLAYED_OUT)
    found = reconciled(review.chances, [m for m in _mistakes(review) if m["version"] < charted])
    chances = [_by_side(table, each) for each in found.chances]
    return Findings(chances, [_for_the_side(table, each) for each in found.mistakes])


def _by_side(table: Table, shares: list[float]) -> list[float]:
    """A review divides a side's win among its partners. Each is shown the side's whole chance."""
    if not (sides := table.about.sides):
        return shares
    return [round(sum(shares[seat % sides :: sides]), DIGITS) for seat in range(len(shares))]


def _for_the_side(table: Table, mistake: Json) -> Json:
    if not table.about.sides:
        return mistake
    gains = _by_side(table, mistake["gains"])
    return mistake | {"gains": gains, "loss": -gains[mistake["seat"]]}


def _mistakes(review: Review) -> list[Json]:
    """An older review may have judged copied moves, or found a move better than itself."""
    copied = moves_copied(review.table)
    return [m for m in review.mistakes if m["version"] >= copied and m["better"] != m["played"]]


def moments(found: Findings, seat: int) -> list[Json]:
    """The seat's costliest mistakes, the worst first."""
    own = [mistake for mistake in found.mistakes if mistake["seat"] == seat]
    return sorted(own, key=lambda mistake: -mistake["loss"])[:MOMENTS_A_SEAT]


def costs(table_id: str) -> list[Cost] | None:
    """Every move of a person that cost more than the noise. None until a review is ready."""
    review = Review.objects.filter(table=table_id, progress=100).select_related("table").first()
    if review is None:
        return None
    # The chart's figure where it has one, so that a case and the replay agree.
    measured = [_for_the_side(review.table, mistake) for mistake in _mistakes(review)]
    by_version = {m["version"]: m for m in (*measured, *findings(review).mistakes)}
    return [Cost(*(mistake[name] for name in Cost._fields)) for mistake in by_version.values()]


def slips(review: Review) -> list[Json]:
    """Every move of a person that lost points, the costliest first."""
    judged = set(versions_to_judge(review.table))
    own = (slip for slip in points.slips(review.points) if slip["version"] in judged)
    return [slip | {"loss": slip["lost"]} for slip in own]


def in_points(review: Review) -> Json | None:
    """For a game whose review has them."""
    if not review.points:
        return None
    seats = range(len(review.chances[0]))
    return {
        "expected": [entry["expected"] for entry in review.points],
        "accounts": [points.account(review.points, seat)._asdict() for seat in seats],
        "moments": slips(review),
    }
