"""A season's standings: every result of its tournaments, added up. A player is a member's id."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models.functions import Coalesce

from accounts.models import Member
from fairtable.ratings.models import Voiding
from fairtable.tournaments.models import Place, Round, RoundTable, Season, State
from fairtable.tournaments.scoring import (
    Earned,
    Finish,
    Scoring,
    Standing,
    bye,
    earned_at,
    standings,
)

SEASONS_REMEMBERED = 4

Row = tuple[Any, ...]
OF_THE_ROUND = ("round__tournament", "round_id", "round__state")
OF_THE_TABLE = ("table_id", "table__state", "sides")
OF_THE_SEAT = ("entry__member", "rank", "score", "has_left", "turn")


def season_standings(season: Season) -> list[tuple[Member, Standing]]:
    """In four queries, however many tournaments it has."""
    counted = season.tournaments.exclude(state=State.CANCELLED, rules_version=1)
    rules = ("format", "state", "rules_version", "points", "more_is_better", "margin_matters")
    scorings = {each.id: each.scoring for each in counted.only("season", *rules)}
    voidings = Voiding.objects.filter(table__round_table__round__tournament__in=scorings)
    places = Place.objects.filter(round__tournament__in=scorings)
    places = places.exclude(round__state=Round.State.PROPOSED)
    places = places.annotate(sides=Coalesce("table__choice__sides", "round__tournament__sides"))
    places = places.order_by("round_id", "table_id", "turn")
    rows = tuple(places.values_list(*OF_THE_ROUND, *OF_THE_TABLE, *OF_THE_SEAT))
    members = Member.objects.select_related("presence").in_bulk({row[6] or 0 for row in rows})
    cheats = frozenset(voidings.values_list("table__round_table", "cheat"))
    ranked = _ranked(frozenset(members), tuple(scorings.items()), cheats, rows)  # and no visitor
    return [(members[each.player], each) for each in ranked]


@lru_cache(SEASONS_REMEMBERED)
def _ranked(
    members: frozenset[int],
    scorings: tuple[tuple[str, Scoring], ...],
    cheats: frozenset[Row],
    rows: tuple[Row, ...],
) -> list[Standing]:
    """It is handed all that it depends on, so what is remembered is never out of date."""
    earned: defaultdict[int, list[Earned]] = defaultdict(list)
    scoring_of = dict(scorings)
    for (tournament, _round, state), places in groupby(rows, itemgetter(0, 1, 2)):
        seats = [place[3:] for place in places]
        for member, result in _in_a_round(seats, scoring_of[tournament], state, cheats):
            if member and result:
                earned[member].append(result)
    return standings([member for member in earned if member in members], earned)


def _in_a_round(
    places: Sequence[Row], scoring: Scoring, round_state: str, cheats: frozenset[Row]
) -> Iterator[tuple[int | None, Earned | None]]:
    has_result = any(state == RoundTable.State.OVER for _table, state, *_seat in places)
    for (table, state, sides), seats in groupby(places, itemgetter(0, 1, 2)):
        finishes = tuple(
            Finish(who, rank, score, left, (table, who) in cheats, turn % sides if sides else None)
            for *_table, who, rank, score, left, turn in seats
        )
        players = [finish.player for finish in finishes]
        if table is None:
            result = bye(scoring, round_state == Round.State.OVER, has_result)
            yield from ((player, result) for player in players)
        elif state == RoundTable.State.OVER:
            yield from zip(players, earned_at(finishes, scoring), strict=True)
