"""Standings as CSV."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction

from fairtable.core.spreadsheets import as_text
from fairtable.tournaments.scoring.standings import Standing

COLUMNS = ["rank", "name", "points", "games", "wins", "share", "opponents_points", "division"]


def standings_csv(rows: Iterable[tuple[str, Standing, int]]) -> bytes:
    """Each row is a name, its standing and its division."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    writer.writerows(
        [
            standing.rank,
            as_text(name),
            _number(standing.points),
            standing.games,
            standing.wins,
            _number(standing.share),
            _number(standing.opponents_points),
            division,
        ]
        for name, standing, division in rows
    )
    text = file.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _number(value: Fraction | None) -> str:
    return "" if value is None else f"{round(float(value), 4):.10g}"
