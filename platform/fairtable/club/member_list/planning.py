"""What an import would do with each row. It changes nothing."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Member
from fairtable.club.member_list.entries import Entry
from fairtable.club.member_list.proposals import FreeNames, fitted
from fairtable.club.models import ImportedRow


class Status(StrEnum):
    CREATED = "created"
    EXISTS = "exists"
    REFUSED = "refused"


@dataclass(frozen=True)
class Outcome:
    entry: Entry
    status: Status
    name: str = ""
    error: str = ""

    @property
    def is_proposed(self) -> bool:
        return self.status is Status.CREATED and self.name != self.entry.nickname


def plan(entries: list[Entry]) -> list[Outcome]:
    members = list(Member.objects.only("name", "real_name", "email", "deleted_at").order_by("pk"))
    roster, free_names = _Roster(members, entries), FreeNames(members)
    outcomes: dict[int, Outcome] = {}
    # A name that a row asks for must not go to another row as a proposal.
    for entry in sorted(entries, key=lambda entry: not names.is_well_formed(entry.nickname)):
        if entry.fault:
            outcome = Outcome(entry, Status.REFUSED, entry.nickname, entry.fault)
        elif (member := roster.find(entry)) is None:
            outcome = Outcome(entry, Status.CREATED, free_names.take_for(entry))
            roster.add(
                Member(name=outcome.name, real_name=entry.real_name, email=entry.email), entry
            )
        elif member.deleted_at:
            error = _("This member has deleted their account.")
            outcome = Outcome(entry, Status.REFUSED, entry.nickname, error)
        else:
            outcome = Outcome(entry, Status.EXISTS, member.name)
        outcomes[entry.row] = outcome
    return [outcomes[entry.row] for entry in entries]


class _Roster:
    """Finds the member whom a row means. A family may share an address, and two people a name."""

    def __init__(self, members: list[Member], entries: list[Entry]) -> None:
        by_id = {member.pk: member for member in members}
        imported = ImportedRow.objects.values_list("digest", "member")
        self._by_digest = {digest: by_id[pk] for digest, pk in imported if pk in by_id}
        self._by_name: dict[str, Member] = {}
        self._by_real_name: dict[str, list[Member]] = defaultdict(list)
        self._listed_emails = {entry.email for entry in entries}
        for member in members:
            self._index(member)
        # Those who signed up by themselves, and whom only an address ties to a row.
        accounted_for = {_key(fitted(entry.nickname)) for entry in entries}
        accounted_for |= {_key(member.name) for member in self._by_digest.values()}
        self._by_email = {
            member.email: member
            for member in members
            if member.email and not member.real_name and _key(member.name) not in accounted_for
        }

    def add(self, member: Member, entry: Entry) -> None:
        self._by_digest[entry.digest] = member
        self._index(member)

    def find(self, entry: Entry) -> Member | None:
        return (
            self._by_digest.get(entry.digest)
            or self._with_the_name(entry)
            or self._with_the_real_name(entry)
            or self._by_email.pop(entry.email, None)
        )

    def _index(self, member: Member) -> None:
        self._by_name[_key(member.name)] = member
        if member.real_name:
            self._by_real_name[member.real_name.casefold()].append(member)

    def _with_the_name(self, entry: Entry) -> Member | None:
        for name in (names.normalised(entry.nickname), fitted(entry.nickname)):
            member = self._by_name.get(_key(name))
            if member and names.are_the_same(member.name, name):
                pairs = [(member.email, entry.email), (member.real_name, entry.real_name)]
                agree = [a.casefold() == b.casefold() for a, b in pairs if a and b]
                if any(agree) or not agree:
                    return member
        return None

    def _with_the_real_name(self, entry: Entry) -> Member | None:
        for member in self._by_real_name.get(entry.real_name.casefold(), ()):
            if entry.email and member.email == entry.email:
                return member
            # If the list has their address on another row, this row is a namesake.
            is_a_namesake = entry.email and member.email and member.email in self._listed_emails
            if not entry.nickname and not is_a_namesake:
                return member
        return None


def _key(name: str) -> str:
    return names.folded_skeleton(name)
