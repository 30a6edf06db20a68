"""A name that the site can take, made from what a row has."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from accounts import names, queries
from accounts.models import Member, RetiredName
from fairtable.club.member_list.entries import Entry

LAST_RESORT = "member"


class FreeNames:
    """Works in memory, so that a preview gives the same names as the import."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._site_name = queries.site_settings().name
        self._taken = set(RetiredName.objects.values_list("digest", flat=True))
        for member in members:
            self._taken.update(RetiredName.digests_of(member.name))
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def take_for(self, entry: Entry) -> str:
        name = next(name for name in self._candidates(entry) if self._is_free(name))
        self._taken.update(RetiredName.digests_of(name))
        return name

    def _candidates(self, entry: Entry) -> Iterator[str]:
        if names.is_well_formed(wanted := names.normalised(entry.nickname)):
            yield wanted
        sources = [[entry.nickname], _from_real_name(entry.real_name), [entry.email]]
        for texts in [*sources, [LAST_RESORT]]:
            usable = [
                stem for stem in map(fitted, texts) if stem and self._is_allowed(_numbered(stem, 2))
            ]
            if usable:
                yield from usable
                yield from (_numbered(usable[0], number) for number in self._numbers[usable[0]])
        # Only for a site that is itself called "member".
        yield from (_numbered(f"new_{LAST_RESORT}", number) for number in count(2))

    def _is_allowed(self, name: str) -> bool:
        return names.is_well_formed(name) and not names.poses_as_the_site(name, self._site_name)

    def _is_free(self, name: str) -> bool:
        return self._taken.isdisjoint(RetiredName.digests_of(name)) and self._is_allowed(name)


def fitted(text: str) -> str:
    """ "Dana the Red" gives Dana_the_Red. Of an email address, only the first part is used."""
    text = re.sub(r"['\u2019]|(?<=.)@.*", "", names.normalised(text))
    kept = (c if c == "-" or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "_".join("".join(kept).split())[: names.MAX_LENGTH].strip("_-")


def _from_real_name(real_name: str) -> list[str]:
    """Visitors may see a name, so the first try gives only the initial of the family name."""
    family, comma, given = real_name.partition(",")
    words = f"{given} {family}".split() if comma else real_name.split()
    words.sort(key=str.isupper)  # French lists put the family name first, in capitals
    if len(words) < 2:
        return words
    return [f"{words[0]} {words[-1][0]}", f"{words[0]} {words[-1]}"]


def _numbered(stem: str, number: int) -> str:
    return f"{stem[: names.MAX_LENGTH - len(str(number)) - 1]}_{number}"
