"""The lobby's cards of public tables, each drawn once for everyone who is watching.

Every watcher asks again after every change, and drawing is nearly all of the cost. A card's key
holds what it shows of its table, so a change is seen at once. Browsers correct the presence dots.
"""

from collections.abc import Collection

from django.core.cache.backends.locmem import LocMemCache
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.queries import site_settings
from fairtable.lobby.queries import MOST_LISTED
from fairtable.matches.models import Table, TableState
from fairtable.matches.queries import with_seats
from fairtable.pages.seating import Seating

KEPT_SECONDS = 30  # how long a player's old avatar or figures may still show

_drawn = LocMemCache(__name__, {"TIMEOUT": KEPT_SECONDS, "OPTIONS": {"MAX_ENTRIES": 2000}})


def public_cards(state: TableState, *, signed_in: bool, besides: Collection[str]) -> list[str]:
    """The newest first, without the tables whose ids are in `besides`."""
    # A game's revision moves with every move, but its card shows only its progress.
    stamp = "revision" if state == TableState.OPEN else "progress"
    listed = Table.objects.filter(state=state, private=False).order_by("-created_at")
    keys = {
        table_id: f"{get_language()}:{signed_in}:{table_id}:{state}:{stamped}"
        for table_id, stamped in listed.values_list("id", stamp)[:MOST_LISTED]
        if table_id not in besides
    }
    cards = _drawn.get_many(keys.values())
    if missing := [table_id for table_id, key in keys.items() if key not in cards]:
        context = {"user": {"is_authenticated": signed_in}, "site_settings": site_settings()}
        for table in with_seats().filter(id__in=missing):
            card = render_to_string(
                "lobby/table_card.html", {**context, "room": Seating(table, None)}
            )
            cards[keys[table.id]] = card
            _drawn.set(keys[table.id], card)
    return [cards[key] for key in keys.values()]
