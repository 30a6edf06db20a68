"""Elo and reputation, on pages that are about something else."""

from typing import Any

from django import template

from accounts.permissions import member_of
from fairtable.matches.models import Table
from fairtable.ratings.explanations import why_not_rated
from fairtable.ratings.queries import outcomes_at
from reputation.forms import ThumbsForms
from reputation.queries import avoided_ids

register = template.Library()


@register.inclusion_tag("ratings/elo_changes.html")
def elo_changes(table: Table) -> dict[str, Any]:
    outcomes = outcomes_at(table)
    return {
        "outcomes": [outcome for outcome in outcomes if outcome.change is not None],
        "voided": any(outcome.voided for outcome in outcomes),
        "why_not_rated": why_not_rated(table, list(table.seats.all())),
    }


@register.inclusion_tag("reputation/thumbs.html", takes_context=True)
def thumbs(context: template.Context, table: Table) -> dict[str, Any]:
    return {"paper": ThumbsForms(table, member_of(context["request"]))}


@register.simple_tag(takes_context=True)
def avoided_at(context: template.Context, table: Table) -> list[str]:
    """The names of those at the table whom the viewer avoids. One query for a whole page."""
    request = context["request"]
    if not hasattr(request, "avoided_ids"):
        viewer = member_of(request)
        request.avoided_ids = avoided_ids(viewer) if viewer else set()
    return [seat.name for seat in table.seats.all() if seat.member_id in request.avoided_ids]


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "0"
