"""Ties that a knockout or a final has had to settle."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from fairtable.tournaments.models import Format
from fairtable.tournaments.queries.scorecard import Player, RoundCard, Scorecard, TableCard
from fairtable.tournaments.scoring import BEHIND_EVERYONE


class Tie(NamedTuple):
    table: TableCard
    ahead: Player
    behind: Player
    is_by_standings: bool  # or else by the later turn


def ties_settled_in(card: Scorecard, round: RoundCard) -> Iterator[Tie]:
    """None until the round is over, because the standings depend on its other tables too."""
    if not (round.is_over and (round.row.is_final or card.tournament.format == Format.KNOCKOUT)):
        return
    then, went_on = card.before(round.row.number + 1), card.gone_on_from(round)
    for table, one, other in _level_pairs(round):
        if round.row.is_final:
            if card.standing_of[one.id].rank < card.standing_of[other.id].rank:
                yield Tie(table, one, other, is_by_standings=True)
        elif one.id in went_on and other.id not in went_on:
            ahead, behind = then.rank_by_points[one.id], then.rank_by_points[other.id]
            # Otherwise the other would have gone on, had they not withdrawn.
            if (ahead, -one.place.turn) < (behind, -other.place.turn):
                yield Tie(table, one, other, is_by_standings=ahead != behind)


def _level_pairs(round: RoundCard) -> Iterator[tuple[TableCard, Player, Player]]:
    """Each in both orders."""
    for table in round.tables:
        for one, other in permutations((player for player in table.players if player.entry), 2):
            if one.side is not None and (one.side == other.side or one.place.turn != one.side):
                continue  # one partner speaks for a side
            if one.rank == other.rank != BEHIND_EVERYONE:
                yield table, one, other
