"""The lobby's cards of public tables, each drawn once for everyone who is watching.

Every watcher asks again after every change, and drawing is nearly all of the cost. A card's key
holds what it shows of its table, so a change is seen at once. Browsers correct the presence dots.
"""

from collections.abc import Collection

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.models import Member
from accounts.permissions import member_of
from fairtable.lobby.queries import MOST_LISTED
from fairtable.matches.models import Seat, Table, TableState
from fairtable.matches.queries import with_seats
from fairtable.pages.table.seating import Seating
from reputation.queries import avoid_list

CARD = "lobby/table_card.html"
KEPT_SECONDS = 30  # how long a player's old avatar or figures may still show

_drawn = LocMemCache(__name__, {"TIMEOUT": KEPT_SECONDS, "OPTIONS": {"MAX_ENTRIES": 2000}})


def public_cards(request: HttpRequest, state: TableState, besides: Collection[str]) -> list[str]:
    """The newest first, without the tables whose ids are in `besides`."""
    viewer = member_of(request)
    # A game's revision moves with every move, but its card shows only its progress.
    stamp = "revision" if state == TableState.OPEN else "progress"
    listed = Table.objects.filter(state=state, private=False).order_by("-created_at")
    keys = {
        table_id: f"{get_language()}:{bool(viewer)}:{table_id}:{state}:{stamped}"
        for table_id, stamped in listed.values_list("id", stamp)[:MOST_LISTED]
        if table_id not in besides
    }
    personal = _with_someone_avoided(viewer) if viewer and state == TableState.OPEN else set()
    cards = _drawn.get_many(key for table_id, key in keys.items() if table_id not in personal)
    missing = [table_id for table_id, key in keys.items() if key not in cards]
    for table in with_seats().filter(id__in=missing):
        key = keys[table.id]
        context = {"user": {"is_authenticated": bool(viewer)}, "room": Seating(table, None)}
        if table.id in personal:
            cards[key] = render_to_string(CARD, context, request)
        else:
            cards[key] = render_to_string(CARD, context)
            _drawn.set(key, cards[key])
    return [cards[key] for key in keys.values()]


def _with_someone_avoided(viewer: Member) -> set[str]:
    """The tables whose cards carry a warning for this viewer alone."""
    seats = Seat.objects.filter(occupied=True, member__in=avoid_list(viewer).values("avoided"))
    return set(seats.values_list("table", flat=True))
