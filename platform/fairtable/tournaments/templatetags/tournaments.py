"""What tournaments add to other pages."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import template

from accounts.models import Member
from fairtable.foundation.web.drawing import drawn
from fairtable.play_log.templatetags.play_log import points
from fairtable.tables.models import Origin, Table
from fairtable.tournaments.models import Place, RoundTable
from fairtable.tournaments.queries import finding
from fairtable.tournaments.scoring import Standing

MOST_TROPHIES = 30

register = template.Library()


register.filter(points)


@register.filter
def since(awaited: Mapping[int, datetime], place: Place) -> datetime | None:
    return awaited.get(place.pk)


@register.simple_tag
def standing_figures(standing: Standing, has_share: bool) -> str:
    """A result changes those of a few players, and the others' are not drawn again."""
    return drawn(
        "tournaments/standing_figures.html",
        total=float(standing.points),
        games=standing.games,
        wins=standing.wins,
        share=None if standing.share is None else float(standing.share),
        has_share=has_share,
        opponents_points=float(standing.opponents_points),
    )


@register.inclusion_tag("tournaments/trophies.html")
def trophies(member: Member) -> dict[str, Any]:
    won = member.trophies.select_related("tournament", "season").order_by("-won_at")
    return {"trophies": won.defer("tournament__stored_schedule")[:MOST_TROPHIES]}


@register.simple_tag
def round_table_of(table: Table) -> RoundTable | None:
    """Costs no query at an ordinary table."""
    if table.origin != Origin.TOURNAMENT:
        return None
    return RoundTable.objects.filter(game=table).select_related("round__tournament").first()


@register.simple_tag
def is_organiser(member: Member) -> bool:
    return finding.is_appointed(member)
