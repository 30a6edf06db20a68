"""Standings as CSV."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction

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


def as_text(name: str) -> str:
    """A spreadsheet would take -2, 007 or TRUE for a formula, a number or a truth value."""
    is_safe = name[0].isalpha() and name.casefold() not in ("true", "false", "vrai", "faux")
    return name if is_safe else f"'{name}"


def _number(value: Fraction | None) -> str:
    return "" if value is None else f"{round(float(value), 4):.10g}"
