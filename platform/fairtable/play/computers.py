"""Moves of computer players. They think outside any transaction, from their own view."""

from random import Random

from fairtable.play import uptime
from fairtable.play.changes import change
from fairtable.play.draft import Draft
from fairtable.play.referee import turns
from fairtable.play.round import Round

_chance = Random()


def move_once(round: Round) -> Round:
    """Make the move that is due in this round, unless another process already has."""
    seat = round.computer_to_move()
    if seat is None:
        return round
    rules = round.setting.rules
    move = rules.computer_move(rules.view(round.position, seat), seat, _chance)

    def edit(draft: Draft) -> None:
        if draft.round.version == round.version and draft.round.computer_to_move() == seat:
            turns.move(draft, seat, round.version, move)
        else:
            draft.needed = False

    return change(round.setting.table_id, edit, uptime.now())
