"""The moves that computer players choose: for their own seats, and as hints for a lone person's.

They think outside any transaction, from what the seat has seen.
"""

import logging
import time
from collections.abc import Sequence
from http import HTTPStatus
from random import Random

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from fairtable.foundation import milliseconds
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.play.computers import asking
from fairtable.play.computers.pool import ThinkingFailed
from fairtable.play.moving import loading
from fairtable.play.moving.changes import change
from fairtable.play.moving.storing import computer_moves_at
from fairtable.play.referee import turns
from fairtable.play.state.draft import Draft
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.log import voice
from fairtable.tables.models import Origin, Table
from fairtable.tables.queries import find, visible_table
from games import levels
from games.contract import IllegalMove, Json, Move
from games.levels import Level, has_levels

log = logging.getLogger(__name__)

_chance = Random()
HINTS = Rate(
    "hints", 30, 60, gettext_lazy("You can ask for %(most)s hints in %(period)s. Wait a little.")
)


def move_once(snapshot: Snapshot) -> Snapshot:
    """Make the moves that are due in this round, all at once, unless another process has."""
    seats = snapshot.computers_to_move()
    if not seats:
        return snapshot
    rules, position = snapshot.terms.rules, snapshot.position
    level_of = {seat: Level(snapshot.terms.occupants[seat].computer_level) for seat in seats}
    strong = _strong_moves(snapshot, [seat for seat in seats if level_of[seat] == Level.STRONG])
    chosen = {
        seat: strong.get(seat) or levels.plain_move(rules, level, position, seat, _chance)
        for seat, level in level_of.items()
    }

    def edit(draft: Draft) -> None:
        for seat, move in chosen.items():
            if _still_stands(draft.snapshot, snapshot.version, seat, move):
                turns.move(draft, seat, snapshot.version, move)

    return change(snapshot.terms.table_id, edit)


def _still_stands(latest: Snapshot, chosen_at: int, seat: int, move: Move) -> bool:
    """If not, and the seat still owes a move, the change that came between has asked again."""
    if seat not in latest.computers_to_move():
        return False
    if latest.version == chosen_at:
        return True
    if latest.proceedings.seats[seat].called_at_version > chosen_at:
        return False
    try:
        latest.terms.rules.apply(latest.position, seat, move)
    except IllegalMove:
        return False
    return True


def _strong_moves(snapshot: Snapshot, seats: Sequence[int]) -> dict[int, Move]:
    """A seat is left out if its move cannot be had, and then the normal player moves."""
    rules, moves = snapshot.terms.rules, {}
    if not seats:
        return {}
    if levels.has_levels(rules) and asking.is_switched_on():
        asked = asking.strong_moves(find(snapshot.terms.table_id), snapshot.version, seats)
        for seat, advice in zip(seats, asked, strict=True):
            try:
                rules.apply(snapshot.position, seat, move := advice.result().move)
                moves[seat] = move
            except (ThinkingFailed, IllegalMove) as failure:
                log.warning("A normal player moves in place of a strong one: %s", failure)
    # It has been thinking during the pause that lets people follow, so only the rest is left.
    left = computer_moves_at(snapshot) - milliseconds.of(timezone.now())
    time.sleep(max(0, min(left, settings.COMPUTER_PAUSE_MS)) / milliseconds.SECOND)
    return moves


def why_no_hints(table: Table) -> str:
    if table.origin == Origin.TOURNAMENT:
        return _("There are no hints in a tournament.")
    if table.origin == Origin.CHALLENGE:
        return _("There are no hints in the day's challenge.")
    if sum(not seat.is_computer for seat in table.seats.all()) != 1:
        return _("Hints are only for a game that began with one person.")
    if not has_levels(table.rules) or not asking.is_switched_on():
        return _("This game has no hints.")
    return ""


def hint(member: Member, table_id: str) -> Json:
    table, snapshot = visible_table(table_id, member), loading.load(table_id)
    seat = snapshot.player_seat(member.pk)
    if reason := why_no_hints(table):
        raise Refused("no_hints", reason, HTTPStatus.FORBIDDEN)
    if seat not in snapshot.terms.rules.to_move(snapshot.position):
        raise Refused("not_your_move", _("Ask for a hint when it is your move."))
    HINTS.spend(member.pk)
    try:
        (advice,) = asking.strong_moves(table, snapshot.version, [seat], as_hint=True)
        move, words = advice.result()
    except ThinkingFailed:
        message = _("The computer is too busy for a hint just now. Try again in a moment.")
        raise Refused("busy", message, HTTPStatus.SERVICE_UNAVAILABLE) from None
    text = voice([each.name for each in table.seats.all()]).speak(words)
    return {"version": snapshot.version, "move": move, "text": text}
