"""Elo and reputation, on pages that are about something else."""

from typing import Any

from django import template
from django.db.models import Q

from accounts.permissions import member_of
from fairtable.blocks.queries import blocked_by
from fairtable.matches.models import Table
from fairtable.ratings.explanations import why_not_rated
from fairtable.ratings.queries import outcomes_at
from reputation.forms import ThumbsForms
from reputation.queries import unwanted_by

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
def unwanted_at(context: template.Context, table: Table) -> dict[str, list[str]]:
    """The names of those here whom the viewer avoids, or has blocked. One query for a page."""
    request = context["request"]
    if not hasattr(request, "is_blocked"):
        request.is_blocked = {}
        if viewer := member_of(request):
            marked = unwanted_by(viewer).annotate(blocked=Q(pk__in=blocked_by(viewer)))
            request.is_blocked = dict(marked.values_list("pk", "blocked"))
    return {
        how: [s.name for s in table.seats.all() if request.is_blocked.get(s.member_id) is blocked]
        for how, blocked in (("avoided", False), ("blocked", True))
    }


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "0"
