"""The pages of those who donate to the site. Their statistics are of past games only."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from itertools import groupby
from statistics import mean
from typing import Any

from django.db.models import Avg
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, MemberRequest, open_to
from accounts.queries import site_settings
from fairtable.foundation.refused import Refused
from fairtable.pages.history import PastGame, past_games
from fairtable.tables.models import TableState
from fairtable.tables.moves import standing_moves
from fairtable.tables.speeds import Speed
from games.contract import About

MOST_GAMES_READ = 500
MOST_GAMES_TIMED = 50
MOST_OPPONENTS = 5


@dataclass(frozen=True)
class Summary:
    """Some games of one kind, newest first."""

    games: list[PastGame]

    @property
    def about(self) -> About:
        return self.games[0].seat.table.about

    @property
    def wins(self) -> int:
        return sum(game.is_won for game in self.games)

    @property
    def average_rank(self) -> float:
        return mean(game.seat.rank or 0 for game in self.games)

    @property
    def average_score(self) -> int:
        return round(mean(self.scores))

    @property
    def scores(self) -> list[int]:
        """From the lowest to the highest."""
        return sorted(game.seat.score or 0 for game in self.games)

    @property
    def longest_streak(self) -> int:
        runs = groupby(game.is_won for game in self.games)
        return max((len(list(run)) for won, run in runs if won), default=0)

    @property
    def seconds_a_move(self) -> float:
        seats = [game.seat for game in self.games[:MOST_GAMES_TIMED]]
        own = {(seat.table_id, seat.number) for seat in seats}
        moves = standing_moves().filter(table__in=[seat.table_id for seat in seats])
        paces = moves.values_list("table", "seat").annotate(pace=Avg("took_ms"))
        mine = [float(pace) for table_id, seat, pace in paces if (table_id, seat) in own]
        return mean(mine or [0]) / 1000

    @property
    def by_players(self) -> list[tuple[int, "Summary"]]:
        return self._split(lambda game: len(game.opponents) + 1)

    @property
    def by_turn_order(self) -> list[tuple[int, "Summary"]]:
        return self._split(lambda game: (game.seat.number or 0) + 1)

    @property
    def by_speed(self) -> list[tuple[str, "Summary"]]:
        return self._split(lambda game: str(Speed(game.seat.table.speed).label))

    @property
    def rivals(self) -> list[tuple[Member, int, int]]:
        """The opponents met most often, with the games played and those finished ahead of them."""
        ahead: defaultdict[Member, list[bool]] = defaultdict(list)
        for game in self.games:
            for other in game.opponents:
                if other.member and other.is_members and not other.is_partner_of(game.seat):
                    ahead[other.member].append((game.seat.rank or 0) < (other.rank or 0))
        often = sorted(ahead, key=lambda member: -len(ahead[member]))[:MOST_OPPONENTS]
        return [(member, len(ahead[member]), sum(ahead[member])) for member in often]

    def _split(self, key: Callable[[PastGame], Any]) -> list[tuple[Any, "Summary"]]:
        groups = groupby(sorted(self.games, key=key), key)
        return [(value, Summary(list(games))) for value, games in groups]


def statistics_of(member: Member) -> list[Summary]:
    """One summary for each game that the member has finished."""
    finished = member.seats.filter(table__state=TableState.FINISHED).order_by("-ended_at", "-id")
    by_game = defaultdict(list)
    for game in past_games(list(finished.values_list("pk", flat=True)[:MOST_GAMES_READ]), member):
        by_game[game.table.game].append(game)
    return [Summary(games) for games in by_game.values()]


@open_to(Audience.ANYONE)
def supporters(request: HttpRequest) -> HttpResponse:
    _require_supporters()
    return render(request, "supporters/supporters.html")


@open_to(Audience.MEMBER)
def statistics(request: MemberRequest) -> HttpResponse:
    _require_supporters()
    if not request.user.is_supporter:
        message = _("Detailed statistics are for supporters.")
        raise Refused("supporters_only", message, HTTPStatus.FORBIDDEN)
    context = {"games": statistics_of(request.user), "most_games": MOST_GAMES_READ}
    return render(request, "supporters/statistics.html", context)


def _require_supporters() -> None:
    if not site_settings().has_supporters:
        raise Http404
