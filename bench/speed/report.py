"""Figures as a Markdown table."""

from statistics import median
from typing import TypeAlias

Runs: TypeAlias = dict[str, list[dict[str, float]]]  # each contender's figures, run by run


def table(runs: Runs) -> str:
    """The median, with the least and the greatest."""
    columns = list(next(iter(runs.values()))[0])
    rows = [["", *columns], ["---"] * (1 + len(columns))]
    for name, figures in runs.items():
        rows.append([name, *(_spread([run[column] for run in figures]) for column in columns)])
    widths = [max(len(row[index]) for row in rows) for index in range(len(rows[0]))]
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows)


def _spread(values: list[float]) -> str:
    if min(values) == max(values):
        return _round(values[0])
    return f"{_round(median(values))} ({_round(min(values))} to {_round(max(values))})"


def _round(value: float) -> str:
    if value >= 100 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 3 else f"{value:.2f}"
