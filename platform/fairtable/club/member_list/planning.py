"""What an import would do with each row, and which name it would give. It changes nothing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import count

from django.utils.translation import gettext as _

from accounts import names, queries
from accounts.models import Member, RetiredName
from fairtable.club.member_list.entries import ListedPerson
from fairtable.club.models import ImportedRow

LIKENESS_OF_A_TYPO = 0.9  # of two addresses, from 0 to 1
LAST_RESORT = "member"
_TITLE_OR_REMARK = re.compile(r"^(Mrs?|Ms|Miss|Dr|Prof|M|Mme|Mlle)\.? (?=\S+ )|\(.*?\)")


class Status(StrEnum):
    CREATED = "created"
    EXISTS = "exists"
    REFUSED = "refused"


class Answer(StrEnum):
    """Whether a row is the member who has its real name and another address."""

    SAME = "same"
    NEW = "new"


@dataclass(frozen=True)
class Outcome:
    entry: ListedPerson
    status: Status
    name: str = ""
    error: str = ""
    member: Member | None = None  # whom the row is, or may be
    corrected_from: str | None = None  # the address that the row's takes the place of
    is_answered: bool = False

    @property
    def is_proposed(self) -> bool:
        return self.status is Status.CREATED and self.name != self.entry.nickname

    @property
    def is_corrected(self) -> bool:
        return self.corrected_from is not None

    @property
    def is_a_question(self) -> bool:
        return self.status is Status.REFUSED and self.member is not None


def plan(entries: list[ListedPerson], answers: Mapping[int, Answer]) -> list[Outcome]:
    members = list(Member.objects.order_by("pk"))
    first: dict[object, ListedPerson] = {}
    people = [e for e in entries if not e.fault and first.setdefault(_person(e), e) is e]
    roster, free_names = _Roster(members, people), _FreeNames(members)
    outcomes: dict[int, Outcome] = {}

    def turn_to_choose(entry: ListedPerson) -> tuple[bool, bool]:
        """Neither an answer nor a proposal may take the name that the preview gave another row."""
        return entry.row in roster.namesakes, not names.is_well_formed(entry.nickname)

    for entry in sorted(people, key=turn_to_choose):
        namesake, answer = roster.namesakes.get(entry.row), answers.get(entry.row)
        if member := roster.found.get(entry.row):
            outcome = _existing(entry, member, is_known=entry.digest in roster.by_digest)
        elif namesake is None or answer is Answer.NEW:
            outcome = Outcome(entry, Status.CREATED, free_names.take_for(entry))
        elif answer is Answer.SAME:
            outcome = _existing(entry, namesake, is_answered=True)
        else:
            error = _("%(name)s has this real name and another address. Is it the same person?")
            error %= {"name": namesake.name}
            outcome = Outcome(entry, Status.REFUSED, entry.nickname, error, namesake)
        outcomes[entry.row] = outcome
    for entry in entries:
        if entry.fault:
            outcomes[entry.row] = Outcome(entry, Status.REFUSED, entry.nickname, entry.fault)
        elif entry.row not in outcomes:  # it repeats an earlier row
            earlier = outcomes[first[_person(entry)].row]
            status = Status.REFUSED if earlier.status is Status.REFUSED else Status.EXISTS
            outcomes[entry.row] = Outcome(entry, status, earlier.name, earlier.error)
    return [outcomes[entry.row] for entry in entries]


def _person(entry: ListedPerson) -> object:
    """Two rows with the same address and name are someone who filled a form twice."""
    return entry.email or entry.row, (entry.real_name or entry.nickname).casefold()


def _existing(
    entry: ListedPerson, member: Member, *, is_known: bool = False, is_answered: bool = False
) -> Outcome:
    """A row that is known from an earlier import must not undo what the owner has mended since."""
    if member.deleted_at:
        error = _("This member has deleted their account.")
        return Outcome(entry, Status.REFUSED, entry.nickname, error)
    is_waiting = not (member.has_joined or member.removed_at)
    is_corrected = is_waiting and not is_known and entry.email not in ("", member.email)
    old_email = member.email if is_corrected else None
    return Outcome(entry, Status.EXISTS, member.name, "", member, old_email, is_answered)


class _Roster:
    """Finds the member whom each row means, the surest signs first, and each member once.

    A family may share an address, and two people a name.
    """

    def __init__(self, members: list[Member], entries: list[ListedPerson]) -> None:
        by_id = {member.pk: member for member in members}
        imported = ImportedRow.objects.values_list("digest", "member")
        self.by_digest = {digest: by_id[pk] for digest, pk in imported if pk in by_id}
        self.found = {
            e.row: self.by_digest[e.digest] for e in entries if e.digest in self.by_digest
        }
        self._entries, self._taken = entries, {member.pk for member in self.found.values()}
        self._is_imported_again = bool(self.found)
        self._on_a_list = {member.pk for member in self.by_digest.values()}
        self._by_key: dict[tuple[str, str], list[Member]] = defaultdict(list)
        for member in members:
            for key in _keys(member.name, member.real_name, member.email):
                self._by_key[key].append(member)
        self._near = {e.row: [*self._members_near(e)] for e in entries if e.row not in self.found}
        for is_them in (_has_two_signs, _has_one_sign, self._has_the_address, self._is_corrected):
            self.found |= self._matched(is_them)
        self.namesakes = self._matched(_has_other_address)

    def _members_near(self, entry: ListedPerson) -> Iterator[Member]:
        for key in _keys(_fitted(entry.nickname), entry.real_name, entry.email):
            yield from self._by_key.get(key, ())

    def _matched(self, is_them: Callable[[ListedPerson, Member], bool]) -> dict[int, Member]:
        matched = {}
        for entry in (entry for entry in self._entries if entry.row not in self.found):
            for member in self._near[entry.row]:
                if member.pk not in self._taken and is_them(entry, member):
                    matched[entry.row] = member
                    self._taken.add(member.pk)
                    break
        return matched

    def _has_the_address(self, entry: ListedPerson, member: Member) -> bool:
        """For someone of whom the site, or the row, has nothing else to compare."""
        signed_up = not member.real_name and member.pk not in self._on_a_list
        is_nameless = not (entry.nickname or entry.real_name)
        return _agree(entry.email, member.email) is True and (signed_up or is_nameless)

    def _is_corrected(self, entry: ListedPerson, member: Member) -> bool:
        """The name is that of someone who has not joined, and their row has been edited."""
        real_names = _agree(entry.real_name, member.real_name)
        has_the_name = _has_the_nickname(entry, member) if entry.nickname else real_names
        if member.has_joined or not has_the_name or real_names is False:
            return False
        likeness = SequenceMatcher(None, entry.email, member.email).ratio()
        return self._is_imported_again or likeness >= LIKENESS_OF_A_TYPO


def _keys(name: str, real_name: str, email: str) -> list[tuple[str, str]]:
    keys = {"name": names.folded_skeleton(name), "real name": real_name.casefold(), "email": email}
    return [(kind, value) for kind, value in keys.items() if value]


def _agree(one: str, other: str) -> bool | None:
    """None unless both are known."""
    return one.casefold() == other.casefold() if one and other else None


def _has_the_nickname(entry: ListedPerson, member: Member) -> bool:
    wanted = (names.normalised(entry.nickname), _fitted(entry.nickname))
    return any(name and names.are_the_same(member.name, name) for name in wanted)


def _has_two_signs(entry: ListedPerson, member: Member) -> bool:
    agreements = [_agree(entry.real_name, member.real_name), _agree(entry.email, member.email)]
    return [_has_the_nickname(entry, member), *agreements].count(True) > 1


def _has_one_sign(entry: ListedPerson, member: Member) -> bool:
    """A name, and nothing that speaks against it."""
    real_names = _agree(entry.real_name, member.real_name)
    has_the_name = _has_the_nickname(entry, member) if entry.nickname else bool(real_names)
    return has_the_name and False not in (real_names, _agree(entry.email, member.email))


def _has_other_address(entry: ListedPerson, member: Member) -> bool:
    real_names = _agree(entry.real_name, member.real_name)
    return real_names is True and _agree(entry.email, member.email) is False


class _FreeNames:
    """Visitors may see a name, so it shows no address or family name.

    It works in memory, so that a preview gives the same names as the import.
    """

    def __init__(self, members: Iterable[Member]) -> None:
        self._site_name = queries.site_settings().name
        self._taken = set(RetiredName.objects.values_list("digest", flat=True))
        for member in members:
            self._taken.update(RetiredName.digests_of(member.name))
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def take_for(self, entry: ListedPerson) -> str:
        name = next(name for name in self._candidates(entry) if self._is_free(name))
        self._taken.update(RetiredName.digests_of(name))
        return name

    def _candidates(self, entry: ListedPerson) -> Iterator[str]:
        if names.is_well_formed(wanted := names.normalised(entry.nickname)):
            yield wanted
        for stem in map(_fitted, (entry.nickname, _shortened(entry.real_name), LAST_RESORT)):
            if stem and self._is_allowed(_numbered(stem, 2)):
                yield stem
                yield from (_numbered(stem, number) for number in self._numbers[stem])
        # Only for a site that is itself called "member".
        yield from (_numbered(f"new_{LAST_RESORT}", number) for number in count(2))

    def _is_allowed(self, name: str) -> bool:
        return names.is_well_formed(name) and not names.poses_as_the_site(name, self._site_name)

    def _is_free(self, name: str) -> bool:
        return self._taken.isdisjoint(RetiredName.digests_of(name)) and self._is_allowed(name)


def _fitted(text: str) -> str:
    """ "Dana the Red" gives Dana_the_Red."""
    text = re.sub(r"['\u2019]", "", names.normalised(text))
    kept = (c if c == "-" or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "_".join("".join(kept).split())[: names.MAX_LENGTH].strip("_-")


def _shortened(real_name: str) -> str:
    """ "Ann Lee", "Lee, Ann" and "LEE Ann" all give "Ann L"."""
    family, _comma, given = _TITLE_OR_REMARK.sub("", real_name).partition(",")
    words = f"{given} {family}".split()
    words.sort(key=lambda word: len(word.strip(".")) > 1 and word.isupper())
    if len(words) > 1:
        return f"{words[0]} {words[-1][0]}"
    # Chinese, Japanese and Korean write a full name as one word.
    return "".join(word for word in words if unicodedata.east_asian_width(word[0]) != "W")


def _numbered(stem: str, number: int) -> str:
    return f"{stem[: names.MAX_LENGTH - len(str(number)) - 1]}_{number}"
