"""A season's standings: every result of its tournaments, added up."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from django.db.models import F
from django.db.models.functions import Coalesce

from accounts.models import Member
from fairtable.ratings.models import Voiding
from fairtable.tournaments.models import Place, Round, RoundTable, Season, State
from fairtable.tournaments.queries.scorecard import earned_by_a_bye
from fairtable.tournaments.scoring.results import Earned, Finish, earned_at
from fairtable.tournaments.scoring.standings import Standing, standings


def season_standings(season: Season) -> list[tuple[Member, Standing]]:
    """A player is the id of a member."""
    earned: defaultdict[int, list[Earned]] = defaultdict(list)
    for member_id, result in _results(season):
        if member_id and result:
            earned[member_id].append(result)
    members = Member.objects.select_related("presence").in_bulk(earned)  # and so no visitor
    ranked = standings([pk for pk in earned if pk in members], earned)
    return [(members[each.player], each) for each in ranked]


def _results(season: Season) -> Iterator[tuple[int | None, Earned | None]]:
    """As each tournament's scorecard has them, but in three queries, however many there are."""
    counted = season.tournaments.exclude(state=State.CANCELLED, rules_version=1)
    tournaments = counted.only(
        "season", "format", "state", "rules_version", "points", "more_is_better", "margin_matters"
    ).in_bulk()
    voidings = Voiding.objects.filter(table__round_table__round__tournament__in=tournaments)
    cheats = set(voidings.values_list("table__round_table", "cheat"))
    places = (
        Place.objects.filter(round__tournament__in=tournaments)
        .exclude(round__state=Round.State.PROPOSED)
        .annotate(
            tournament=F("round__tournament"),
            member=F("entry__member"),
            sides=Coalesce("table__choice__sides", "round__tournament__sides"),
        )
        .order_by("round_id", "table_id", "is_absent", "turn", "id")
        .values_list(
            *("tournament", "round", "round__state", "table", "table__state", "sides"),
            *("member", "turn", "rank", "score", "has_left"),
            named=True,
        )
    )
    for _round, [*rows] in groupby(places, attrgetter("round")):
        tournament = tournaments[rows[0].tournament]
        played = [row for row in rows if row.table__state == RoundTable.State.OVER]
        for row in (row for row in rows if row.table is None):
            yield row.member, earned_by_a_bye(tournament, row.round__state, bool(played))
        for table, seats in groupby(played, attrgetter("table")):
            finishes = tuple(
                Finish(
                    *(seat.member, seat.rank, seat.score, seat.has_left),
                    has_cheated=(table, seat.member) in cheats,
                    side=seat.turn % seat.sides if seat.sides else None,
                )
                for seat in seats
            )
            results = earned_at(finishes, tournament.scoring)
            yield from zip((finish.player for finish in finishes), results, strict=True)
