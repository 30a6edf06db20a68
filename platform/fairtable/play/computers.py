"""Moves of computer players. They think outside any transaction, from their own view."""

from random import Random

from fairtable.play import uptime
from fairtable.play.changes import change
from fairtable.play.draft import Draft
from fairtable.play.referee import turns
from fairtable.play.snapshot import Snapshot

_chance = Random()


def move_once(snapshot: Snapshot) -> Snapshot:
    """Make the move that is due in this round, unless another process already has."""
    seat = snapshot.computer_to_move()
    if seat is None:
        return snapshot
    rules = snapshot.terms.rules
    move = rules.computer_move(rules.view(snapshot.position, seat), seat, _chance)

    def edit(draft: Draft) -> None:
        if draft.snapshot.version == snapshot.version and draft.snapshot.computer_to_move() == seat:
            turns.move(draft, seat, snapshot.version, move)

    return change(snapshot.terms.table_id, edit, uptime.now())
