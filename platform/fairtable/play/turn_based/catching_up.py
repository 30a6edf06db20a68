"""What a player of a turn-based game would have seen, had they stayed since their last move."""

from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.refused import Refused
from fairtable.play import typed_moves
from fairtable.play.moving import loading
from fairtable.tables import history
from fairtable.tables.moves import moves_at
from fairtable.tables.queries import find
from fairtable.tables.typed_words import withholding
from games.contract import Json

MOST_MOVES_SHOWN = 100
# A look may have to play the game again from its start.
# Limit: Looks at the moves missed | {CATCHING_UP}, each at the last {MOST_MOVES_SHOWN}
CATCHING_UP = Rate(
    "catching_up",
    most=60,
    seconds=60,
    refusal=gettext_lazy("You can look back %(most)s times in %(period)s. Wait a little."),
)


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
