"""A member's notes, standing orders and preferences, for their download and their deletion."""

from typing import Any

from django.db.models import F

from accounts.models import Member
from fairtable.foundation.news import live
from fairtable.play import typed_moves
from fairtable.play.models import MovePreferences
from fairtable.play.state.proceedings import Proceedings
from fairtable.play.turn_based.preferences import preferences_of
from fairtable.tables.models import Table, TableState


def export(member: Member) -> dict[str, Any]:
    preferences = preferences_of(member)
    playing = member.seats.filter(table__state=TableState.PLAYING).select_related("table")
    return {
        "confirm_moves": preferences.confirming,
        "forced_moves": preferences.lets_site_move,
        "companions": list(member.companions.order_by("id").values("table", "companion_name")),
        "notes": list(member.notes.order_by("id").values("table", "text")),
        "standing_orders": [
            {"table": seat.table_id, "orders": orders}
            for seat in playing
            if (orders := Proceedings.from_json(seat.table.timing).seats[seat.number or 0].orders)
        ],
    }


def forget(member: Member) -> None:
    member.notes.all().delete()
    member.companions.update(companion_name="")
    typed_moves.forget(member)
    MovePreferences.objects.filter(member=member).delete()
    # A new revision makes every process read the players' names again, and tell its open pages.
    playing = member.seats.filter(table__state=TableState.PLAYING).values_list("table", flat=True)
    tables = Table.objects.filter(id__in=list(playing))
    tables.update(revision=F("revision") + 1)
    for table_id, revision in tables.values_list("id", "revision"):
        live.publish(live.table_topic(table_id), news={"revision": revision})
