"""Awkward values, for hypothesis to build on."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

LONGER = int(os.environ.get("FUZZ", 1))  # FUZZ=20 makes every search twenty times as long

AWKWARD = [
    *("", " ", "\0", "a\0b", "\ud800", "\udfff\ud800", "\u202e", "x" * 3000, "%s", "{0}", "../"),
    *(-1, 0, 1, 2**31, 2**63, -(2**63) - 1, 10**400, 1e308, 0.5, float("nan"), float("inf")),
    *(True, None),
]
scalars = st.sampled_from(AWKWARD) | st.text(max_size=20) | st.integers(-2, 8)
json_values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=4,
)


def fuzz(examples):
    return settings(
        max_examples=examples * LONGER,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def spoiled(draw, sound):
    """A sound value with one part, at any depth, replaced or left out."""
    if not isinstance(sound, dict | list) or not sound or draw(st.integers(0, 9)) == 9:
        return draw(json_values)
    copy = sound.copy()
    place = draw(st.sampled_from([*sound] if isinstance(sound, dict) else range(len(sound))))
    if draw(st.integers(0, 9)) == 9:
        del copy[place]
    else:
        copy[place] = draw(spoiled(sound[place]))
    return copy
