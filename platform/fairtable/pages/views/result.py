"""How a game ended, and its record."""

from dataclasses import dataclass

import orjson
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from accounts.permissions import Audience, member_of, open_to
from fairtable.core.templatetags.charts import Series
from fairtable.matches import history
from fairtable.matches.log import voice
from fairtable.matches.models import Ending, Seat, Table
from fairtable.pages.seating import Seating
from fairtable.pages.views.table import about_a_table


@dataclass(frozen=True)
class Standing:
    seat: Seat
    score: int
    sources: list[tuple[str, int]]


@open_to(Audience.ANYONE)
@about_a_table
def result(request: HttpRequest, table: Table) -> HttpResponse:
    if not table.is_over or table.ending == Ending.NEVER_STARTED:
        return redirect(table)
    room = Seating(table, member_of(request))
    positions = list(history.positions(table))
    scores = [table.rules.result(position).scores for position in positions]
    rows = [(voice().speak(label), row) for label, row in table.rules.breakdown(positions[-1])]
    standings = [
        Standing(seat, scores[-1][number], [(label, row[number]) for label, row in rows])
        for number, seat in enumerate(room.seats)
    ]
    context = {
        "table": table,
        "room": room,
        "winners": [seat for seat in room.seats if seat.rank == 1],
        "standings": sorted(standings, key=lambda standing: standing.seat.rank or 0),
        "series": [
            Series(seat.name, [by_seat[number] for by_seat in scores])
            for number, seat in enumerate(room.seats)
        ],
    }
    return render(request, "pages/result.html", context)


@open_to(Audience.ANYONE)
@about_a_table
def record(request: HttpRequest, table: Table) -> HttpResponse:
    line = orjson.dumps(history.record(table), option=orjson.OPT_APPEND_NEWLINE)
    download = content_disposition_header(True, f"{table.game}-{table.id}.jsonl")
    return HttpResponse(
        line, content_type="application/x-ndjson", headers={"Content-Disposition": download}
    )
