"""Compiling the inner loops of a search with Numba, where it is installed.

A function marked `@inner` stays ordinary Python, and compiled code may call it too. A function
marked `@entry` is compiled when it is first called, and the machine code is kept on disk.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from games.search import cache

try:
    import numba
    import numba.extending
except ImportError:
    numba = None  # type: ignore[assignment]

Function = TypeVar("Function", bound=Callable[..., Any])
# One element of a structured array. Compiled code reads its fields at fixed offsets.
Record: TypeAlias = Any
Array: TypeAlias = np.ndarray[Any, Any]

HAS_NUMBA = numba is not None
# The searches allocate nothing, so they can do without Numba's reference counting (`_nrt`).
_OPTIONS: dict[str, Any] = {
    "fastmath": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
}


def records(layout: np.dtype[Any], count: int) -> Array:
    return np.zeros(count, layout).view(np.recarray)


def inner(function: Function) -> Function:
    if HAS_NUMBA:
        numba.extending.register_jitable(**_OPTIONS)(function)
    return function


def entry(function: Function) -> Function:
    if not HAS_NUMBA:
        return function
    return cast(Function, numba.njit(cache=cache.folder() is not None, **_OPTIONS)(function))


def count_bits(bits: int) -> int:
    return int(bits).bit_count()


@inner
def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set."""
    return count_bits((bits & -bits) - 1)


def _teach_numba_to_count_bits() -> None:
    @numba.extending.intrinsic
    def instruction(context: Any, bits: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, values: builder.ctpop(values[0])

    # Numba compares the two signatures, annotations included, so neither may have any.
    call: Any = instruction
    numba.extending.overload(count_bits)(lambda bits: lambda bits: call(bits))


if HAS_NUMBA:
    _teach_numba_to_count_bits()
    numba.config.CACHE_DIR = str(cache.folder() or "")  # type: ignore[attr-defined]
