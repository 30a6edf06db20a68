"""What a player has at a table that nobody else sees: notes, orders and the moves missed."""

from functools import lru_cache
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions import locked_unless_deleted
from accounts.models import Member
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked, is_blank
from fairtable.play import typed_moves
from fairtable.play.models import LONGEST_NOTE, Note
from fairtable.play.moving import loading
from fairtable.play.moving.changes import change
from fairtable.play.referee import automatic
from fairtable.play.state.draft import Draft
from fairtable.tables import history
from fairtable.tables.log import voice
from fairtable.tables.models import Table
from fairtable.tables.moves import moves_at
from fairtable.tables.queries import find
from fairtable.tables.typed_words import withholding
from games.contract import Json

# Limit: Savings of notes | {SAVES}
SAVES = Rate(
    "notes",
    most=120,
    seconds=60,
    refusal=gettext_lazy("You can save your notes %(most)s times in %(period)s. Wait a little."),
)
# Limit: Changes of standing orders | {ORDERS}
ORDERS = Rate(
    "orders",
    most=60,
    seconds=60,
    refusal=gettext_lazy("You can change %(most)s standing orders in %(period)s. Wait a little."),
)
MOST_MOVES_SHOWN = 100
# A look may have to play the game again from its start.
# Limit: Looks at the moves missed | {CATCHING_UP}, each at the last {MOST_MOVES_SHOWN}
CATCHING_UP = Rate(
    "catching_up",
    most=60,
    seconds=60,
    refusal=gettext_lazy("You can look back %(most)s times in %(period)s. Wait a little."),
)


def note_of(member: Member, table: Table) -> str:
    _require_seat(member, table)
    return _stored(member, table)


@transaction.atomic
def save_note(member: Member, table: Table, text: str, *, replacing: str | None = None) -> str:
    """Returns what is stored. `replacing` is what the writer believes to be there now."""
    _require_seat(member, table)
    text = "" if is_blank(text) else checked(text, LONGEST_NOTE)
    SAVES.spend(member.pk)
    locked_unless_deleted(member)
    if replacing is not None and _stored(member, table) not in (replacing, text):
        raise Refused("changed", _("These notes have been changed somewhere else."))
    if text:
        Note.objects.update_or_create(member=member, table=table, defaults={"text": text})
    else:
        member.notes.filter(table=table).delete()
    return text


def _stored(member: Member, table: Table) -> str:
    return member.notes.filter(table=table).values_list("text", flat=True).first() or ""


def _require_seat(member: Member, table: Table) -> None:
    if all(seat.member_id != member.pk for seat in table.seats.all()):
        raise Refused("not_seated", _("You have no seat at this table."), HTTPStatus.FORBIDDEN)


def orders_of(member: Member, table_id: str) -> list[Json]:
    """Each order that the member may leave now, with the choice that stands."""
    snapshot = loading.load(table_id)
    seat = snapshot.player_seat(member.pk)
    chosen = snapshot.proceedings.seats[seat].orders
    speak = voice([occupant.name for occupant in snapshot.terms.occupants]).speak
    return [
        {
            "key": order.key,
            "label": speak(order.label),
            "explanation": speak(order.explanation),
            "value": chosen.get(order.key, order.default),
            "choices": [
                {"value": each.value, "label": speak(each.label)} for each in order.choices
            ],
        }
        for order in automatic.orders_offered(snapshot, seat)
    ]


def leave_order(member: Member, table_id: str, key: str, value: object) -> None:
    def edit(draft: Draft) -> None:
        automatic.leave_order(draft, draft.snapshot.player_seat(member.pk), key, value)

    ORDERS.spend(member.pk)
    change(table_id, edit)


@lru_cache(maxsize=2000)
def _last_look(table_id: str, seat: int, taken_back_at: int) -> list[tuple[int, int | None, Any]]:
    """Holds the version, mover and position at which it began, for the next to go on from."""
    return []


def views_since_own_move(member: Member, table_id: str) -> list[Json]:
    """Their own seat's view after that move, and after each one since.

    It goes no further back, because some games leave players to remember what they saw.
    """
    snapshot = loading.load(table_id)
    seat = snapshot.player_seat(member.pk)
    if not snapshot.pace.is_turn_based:
        raise Refused("live_game", _("Only a turn-based game shows its latest moves again."))
    CATCHING_UP.spend(member.pk)
    first = max(
        snapshot.proceedings.seats[seat].own_move_version, snapshot.version - MOST_MOVES_SHOWN
    )
    table, rules = find(table_id), snapshot.terms.rules
    last_look = _last_look(table_id, seat, snapshot.proceedings.taken_back_at)
    stages = [each for each in last_look if each[0] <= first] or [(0, None, history.opening(table))]
    made = moves_at(table, after=stages[0][0], up_to=snapshot.version)
    for version, mover, move in made.values_list("version", "seat", "move"):
        position = rules.apply(stages[-1][2], mover, move).state
        stages = [*(stages if version > first else ()), (version, mover, position)]
    last_look[:] = stages[:1]
    if stages[0][0] != first:  # that version is a take-back's
        stages[0] = first, None, stages[0][2]
    shown = [{"version": v, "seat": by, "game": rules.view(at, seat)} for v, by, at in stages]
    unread = typed_moves.unread_at(table_id, rules).by(member)
    return [withholding(unread, each) for each in shown]
