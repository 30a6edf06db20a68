"""What chat, friends, invitations, notifications and help add to other pages."""

from typing import Any

from django import template
from django.template import Context
from django.utils import timezone

from accounts.models import Member
from accounts.permissions import member_of
from fairtable.lobby import queries as lobby
from fairtable.pages.help.topics import TOPICS
from fairtable.pages.invitations.views import rematch_context
from fairtable.tables.models import Table, TableState
from fairtable.tables.queries import occupied_seats
from fairtable.talk.chat.models import Room
from fairtable.talk.chat.panel import Panel
from fairtable.talk.friends import queries as friends

register = template.Library()


@register.inclusion_tag("chat/chat.html", takes_context=True)
def chat(
    context: Context, table: Table | None = None, bare: bool = False, room: Room | None = None
) -> dict[str, Any]:
    """The lobby's chat, a room's, or that of a table which the viewer may see."""
    panel = Panel(table, _viewer(context), room)
    return {"chat": panel, "bare": bare, "request": context["request"]}


@register.inclusion_tag("invitations/received.html", takes_context=True)
def invitations(context: Context) -> dict[str, Any]:
    viewer = _viewer(context)
    if viewer is None:
        return {"is_visitor": True}
    # Most members have none, and the full query is slow to build.
    has_any = viewer.invitations.filter(is_declined=False).exists()
    return {"invitations": lobby.invitations_for(viewer) if has_any else []}


@register.inclusion_tag("invitations/rematch.html", takes_context=True)
def rematch(context: Context, table: Table) -> dict[str, Any]:
    return rematch_context(table, _viewer(context))


@register.inclusion_tag("invitations/find_players.html", takes_context=True)
def find_players(context: Context, table: Table) -> dict[str, Any]:
    """For a waiting room, which keeps it live. The table comes with its seats."""
    viewer, seats = _viewer(context), table.seats.all()
    is_seated = viewer is not None and any(seat.member_id == viewer.pk for seat in seats)
    if viewer is None or viewer.is_guest or not is_seated or len(seats) >= table.most_seats:
        return {}
    is_ignored = (
        not table.private and timezone.now() - table.created_at >= lobby.OFFER_COMPUTERS_AFTER
    )
    return {
        "table": table,
        "invited": table.invitations.select_related("guest__presence").order_by("id"),
        "suggested": lobby.members_to_invite(viewer, table),
        "is_ignored": is_ignored,
        "busiest": lobby.busiest(lobby.games_by_hour(table.game)) if is_ignored else [],
    }


@register.inclusion_tag("friends/actions.html", takes_context=True)
def friend_actions(context: Context, member: Member) -> dict[str, Any]:
    viewer = _viewer(context)
    if viewer is None or viewer == member or viewer.is_suspended:
        return {}
    if member.removed_at or member.deleted_at:
        return {}
    return {
        "member": member,
        "friendship": friends.between(viewer, member).first(),
        "own_seat": occupied_seats(viewer).filter(table__state=TableState.OPEN).last(),
    }


@register.inclusion_tag("help/link.html")
def help_link(slug: str) -> dict[str, Any]:
    return {"topic": TOPICS[slug]}


def _viewer(context: Context) -> Member | None:
    request = context.get("request")
    return member_of(request) if request is not None and hasattr(request, "user") else None
