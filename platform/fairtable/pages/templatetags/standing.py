"""Elo and reputation, on pages that are about something else."""

from typing import Any

from django import template

from accounts.permissions import member_of
from fairtable.ratings.explanations import why_not_rated
from fairtable.ratings.queries import outcomes_at
from fairtable.tables.models import Table
from reputation.forms import ThumbsForms

register = template.Library()


@register.inclusion_tag("ratings/elo_changes.html")
def elo_changes(table: Table) -> dict[str, Any]:
    outcomes = outcomes_at(table.id)
    return {
        "outcomes": [outcome for outcome in outcomes if outcome.change is not None],
        "voided": any(outcome.voided for outcome in outcomes),
        "why_not_rated": why_not_rated(table, list(table.seats.all())),
    }


@register.inclusion_tag("reputation/thumbs.html", takes_context=True)
def thumbs(context: template.Context, table: Table) -> dict[str, Any]:
    paper = ThumbsForms(table, member_of(context["request"]))
    return {"paper": paper, "site_settings": context["site_settings"]}


@register.filter
def signed(change: int) -> str:
    return f"{change:+}".replace("-", "\N{MINUS SIGN}") if change else "0"
