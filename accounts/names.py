"""What a name may be, and when two names would be taken for each other."""

import re
import unicodedata
from functools import lru_cache
from http import HTTPStatus

from django.utils.translation import gettext as _

from fairtable.core.refused import Refused

MIN_LENGTH = 3
MAX_LENGTH = 20
# Unicode counts the Hangul fillers as letters, but they print as nothing.
_WELL_FORMED = re.compile(r"(?:(?![\u115f\u1160\u3164\uffa0])[\w-])+")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
# No two digits share a shape, so numbered names never collide with each other.
_SAME_SHAPE = str.maketrans({"I": "l", "1": "l", "0": "o", "-": "_"})
FORMER = "former"  # with a number, the name of a deleted account
_RESERVED = (
    FORMER,
    "admin",
    "administrator",
    "anonymous",
    "computer",
    "deleted",
    "fairtable",
    "moderator",
    "moderators",
    "owner",
    "support",
    "system",
    "zombie",
)


def normalised(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip())


def is_well_formed(name: str) -> bool:
    return MIN_LENGTH <= len(name) <= MAX_LENGTH and bool(_WELL_FORMED.fullmatch(name))


def checked(name: str) -> str:
    """The name as it will be stored."""
    name = normalised(name)
    if not is_well_formed(name):
        message = _("A name has %(least)d to %(most)d letters, digits, underscores or hyphens.")
        raise Refused(
            "bad_name",
            message % {"least": MIN_LENGTH, "most": MAX_LENGTH},
            HTTPStatus.UNPROCESSABLE_ENTITY,
        )
    return name


def skeleton(name: str) -> str:
    """The shapes of a name as it is written: "BiII" and "Bill" have the same."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    shapes = "".join(map(_plainest_twin, letters)).translate(_SAME_SHAPE)
    return shapes.casefold().replace("rn", "m")


def folded_skeleton(name: str) -> str:
    """The shapes of a name in small letters: "BILL" and "Bill" have the same.

    A single key would have to treat i as l, by way of the capital I, and refuse too much.
    """
    return skeleton(name.casefold())


def poses_as_the_site(name: str, site_name: str) -> bool:
    """Numbered forms count too: "Computer_2" poses as well as "Computer" does."""
    forms = {name, name.rstrip("0123456789_-")}
    reserved = {folded_skeleton(word) for word in (*_RESERVED, site_name.replace(" ", "_"))}
    return any(key(form) in reserved for form in forms for key in (skeleton, folded_skeleton))


@lru_cache(maxsize=4096)
def _plainest_twin(letter: str) -> str:
    if letter.isascii():
        return letter
    # Imported here because its table takes a while to load, and most names never need it.
    from confusable_homoglyphs.confusables import confusables_data

    def twins(of: str) -> set[str]:
        return {twin["c"].strip("\u200e") for twin in confusables_data.get(of, [])}

    # The table is a star: each letter points to its prototype, which points to all the others.
    near = twins(letter) | twins(f"\u200e{letter}\u200e") | {letter}
    plain = [twin for twin in near if twin.isascii() and twin.isalnum()]
    return min(plain or near.union(*map(twins, near)), key=lambda twin: (len(twin), twin))
