"""Comparing what a record says happened with what the rules give."""

import reprlib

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


def check_final(record: Json, over: bool, **actual: object) -> None:
    """Check the fields of `final` that the game knows, of which it must have at least one."""
    if not (final := claims_in(record, "final")):
        return
    if not over:
        raise BadRecord("The record has a `final` result, but its game is not over.")
    if not (known := [name for name in actual if name in final]):
        raise BadRecord(f"`final` must have `{next(iter(actual))}`.")
    for name in known:
        check_claim(f"final.{name}", final[name], actual[name])
