"""Figures with their intervals of 95%."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

Z = 1.96


def rate(outcomes: Sequence[float]) -> str:
    """With Wilson's interval."""
    count, share = len(outcomes), fmean(outcomes)
    middle, scale = share + Z * Z / (2 * count), 1 + Z * Z / count
    reach = Z * sqrt(share * (1 - share) / count + (Z / (2 * count)) ** 2)
    low, high = (middle - reach) / scale, (middle + reach) / scale
    return f"{share:.1%} ({low:.1%} to {high:.1%}) of {count}"


def average(values: Sequence[float], form: str = ".1f") -> str:
    return f"{fmean(values):{form}} ± {Z * stdev(values) / sqrt(len(values)):{form}}"
