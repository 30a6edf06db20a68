"""What chat, rematches and help add to other pages."""

from typing import Any

from django import template
from django.template import Context

from accounts.permissions import member_of
from fairtable.pages.help_pages import TOPICS
from fairtable.tables.models import Table
from fairtable.talk.chat.models import Room
from fairtable.talk.chat.panel import Panel

register = template.Library()


@register.inclusion_tag("chat/chat.html", takes_context=True)
def chat(
    context: Context, table: Table | None = None, bare: bool = False, room: Room | None = None
) -> dict[str, Any]:
    """The lobby's chat, a room's, or that of a table which the viewer may see."""
    panel = Panel(table, member_of(context["request"]), room)
    return {"chat": panel, "bare": bare, "request": context["request"]}


@register.inclusion_tag("help/link.html")
def help_link(slug: str) -> dict[str, Any]:
    return {"topic": TOPICS[slug]}
