"""How a game ended, its record, and the offer of a rematch."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import orjson
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from accounts.permissions import Audience, MemberRequest, member_of, open_to
from fairtable.foundation.templatetags.charts import LINE_STYLES, Series
from fairtable.pages.table.seating import Seating
from fairtable.pages.table.views import about_a_table, reportable
from fairtable.pages.templatetags.tables import rematch_context
from fairtable.play.departure_costs import cost_in_words
from fairtable.tables import history
from fairtable.tables.log import voice
from fairtable.tables.models import Ending, Seat, Table, is_draw
from fairtable.tables.queries import visible_table

log = logging.getLogger(__name__)

MOST_CHART_STEPS = 30


@dataclass(frozen=True)
class Standing:
    seat: Seat
    scores: list[int]  # over the game
    sources: list[tuple[str, int]]

    @property
    def score(self) -> int:
        return self.scores[-1]


@open_to(Audience.ANYONE_OR_GUEST)
@about_a_table
def result(request: HttpRequest, table: Table) -> HttpResponse:
    if not table.is_over or table.ending == Ending.NEVER_STARTED:
        return redirect(table)
    if table.is_sealed:
        return redirect("challenge", table.game)
    room = Seating(table, member_of(request))
    standings = _standings(table, room.seats)
    standings.sort(key=lambda standing: standing.seat.rank or 0)
    own, winners = room.own_seat, [seat for seat in room.seats if seat.rank == 1]
    context = {
        "own_cost": voice().speak(cost_in_words(own)) if own and own.departure else "",
        "table": table,
        "room": room,
        "winners": winners,
        "winning_names": [seat.name for seat in winners],
        "won_together": len(winners) > 1 and all(map(winners[0].is_partner_of, winners[1:])),
        "is_draw": is_draw(room.seats),
        "standings": standings,
        "reportable": reportable(table, room.viewer),
        "has_history": len(standings[0].scores) > 1,
        "has_sources": len(standings[0].sources) > 1 or not room.is_large,
        "series": _series(table, _worth_a_line(room, standings)),
    }
    return render(request, "pages/result.html", context)


@open_to(Audience.ANYONE_OR_GUEST)
@about_a_table
def record(request: HttpRequest, table: Table) -> HttpResponse:
    line = orjson.dumps(history.record(table), option=orjson.OPT_APPEND_NEWLINE)
    download = content_disposition_header(True, f"{table.game}-{table.id}.jsonl")
    return HttpResponse(
        line, content_type="application/x-ndjson", headers={"Content-Disposition": download}
    )


def _worth_a_line(room: Seating, standings: Sequence[Standing]) -> Sequence[Standing]:
    """Twenty lines cannot be told apart, so a large table charts its leaders and the viewer.

    Where no score moves before the end, as when a side wins, it has nothing to chart.
    """
    if not room.is_large:
        return standings
    if not any(len({*each.scores[:-1]}) > 1 for each in standings):
        return []
    own = [each for each in standings[LINE_STYLES:] if each.seat == room.own_seat]
    return [*standings[: LINE_STYLES - len(own)], *own]


def _series(table: Table, standings: Sequence[Standing]) -> list[Series]:
    """Partners have one score, so they share a line."""
    lines: defaultdict[int | None, list[Standing]] = defaultdict(list)
    for standing in standings:
        lines[standing.seat.side if table.about.sides else standing.seat.number].append(standing)
    names = ([standing.seat.name for standing in line] for line in lines.values())
    return [
        Series(voice().speak(each), line[0].scores)
        for each, line in zip(names, lines.values(), strict=True)
    ]


def _standings(table: Table, seats: Sequence[Seat]) -> list[Standing]:
    """If the game's rules are gone or fail, the scores that were stored are still shown."""
    try:
        scores, breakdown = _course(table, table.seed, table.version)
        rows = [(voice().speak(label), row) for label, row in breakdown]
        return [
            Standing(seat, [each[at] for each in scores], [(label, row[at]) for label, row in rows])
            for at, seat in enumerate(seats)
        ]
    except DatabaseError:
        raise
    except Exception:
        if table.has_rules:
            log.exception("Table %s cannot be played again", table.id)
        return [Standing(seat, [seat.score or 0], []) for seat in seats]


@lru_cache(64)
def _course(table: Table, _seed: str, _version: int) -> tuple[list[Any], list[Any]]:
    """The scores over a game, and their sources. Its players all ask, and it is replayed once."""
    positions = list(history.positions(table))
    scores = [table.rules.result(position).scores for position in _spread(positions)]
    return scores, list(table.rules.breakdown(positions[-1]))


def _spread(positions: list[Any]) -> list[Any]:
    """Evenly spaced, with the first and the last. A point for each move would only be noise."""
    last = len(positions) - 1
    steps = max(1, min(last, MOST_CHART_STEPS))
    return [positions[step * last // steps] for step in range(steps + 1)]


@open_to(Audience.SIGNED_IN_OR_GUEST)
def rematch_offer(request: MemberRequest, table_id: str) -> HttpResponse:
    context = rematch_context(visible_table(table_id, request.user), request.user)
    return render(request, "invitations/rematch.html", context)
