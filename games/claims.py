"""Comparing what a record says happened with what the rules give."""

import reprlib
from collections.abc import Sequence

from games.contract import BadRecord, Json

_short = reprlib.Repr()
_short.maxlist = _short.maxdict = 8
_short.maxlevel = 3


def claims_in(holder: Json, field: str) -> Json:
    """An optional field that holds claims, such as `final`."""
    claims = holder.get(field)
    if claims is not None and not isinstance(claims, dict):
        raise BadRecord(f"`{field}` must be an object.")
    return claims or {}


def check_claim(name: str, claimed: object, actual: object) -> None:
    if claimed != actual:
        raise BadRecord(f"`{name}` is {_short.repr(claimed)}, but the rules give {actual}.")


def check_final(record: Json, over: bool, field: str, scores: Sequence[int]) -> None:
    """A record need not have a result. If it has, its game must have ended that way."""
    final = claims_in(record, "final")
    if final and not over:
        raise BadRecord("The record has a `final` result, but its game is not over.")
    if field in final:
        check_claim(f"final.{field}", final[field], list(scores))
