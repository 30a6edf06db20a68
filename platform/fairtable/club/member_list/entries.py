"""What each row says of a member."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count
from math import inf

from django.utils.translation import gettext as _

from accounts.forms.fields import MAX_EMAIL_LENGTH, is_email_address
from accounts.models import Member, digest_of
from fairtable.club.member_list import columns
from fairtable.club.member_list.columns import ADDRESS, Column, Layout, Row, has_address
from fairtable.foundation import texts

LONGEST_CELL = Member.LONGEST_REAL_NAME
_NOTHING = re.compile(r"[-\u2013\u2014?./]*|#?n/a|null|\\n|\(?(empty|blank|vide)\)?", re.IGNORECASE)
_NO_ADDRESS = re.compile(r"no(ne|n| e?-?mail)?|na|nan|unknown|aucune?|inconnue?|pas d.*|x|0", re.I)
_NOTE = re.compile(r"(#|//) |(totale?|totaux|end of|exported|generated|exporté|généré)\b", re.I)
# A page's number, a count, a date, a label, a sentence or markup. It is tried on a row's only cell.
_NO_MEMBER = re.compile(r"\W*$|\d+\s+[^\W\d]|.*(\d ?(/|of|sur) ?\d|\d-\d\d-\d|[:<>{}])|(\S+ ){6}")


@dataclass(frozen=True)
class ListedPerson:
    row: int
    nickname: str
    real_name: str
    email: str
    digest: str  # recognises the row in a later import
    fault: str = ""


def entries_of(rows: list[Row], layout: Layout) -> list[ListedPerson]:
    header = columns.header_of(rows)
    body = [row for row in rows if row.number >= layout.first_row]
    foot = _foot_of(body)
    entries = []
    seen: Counter[str] = Counter()
    for row in body:
        if not _is_about_the_list(row, header):
            entry = _entry(row, layout, is_at_the_foot=row.number >= foot)
            seen[entry.digest] += 1
            if not entry.email and seen[entry.digest] > 1:  # two rows for Sam are two people
                entry = replace(entry, digest=digest_of(f"{entry.digest}{seen[entry.digest]}"))
            entries.append(entry)
    return entries


def _foot_of(body: list[Row]) -> float:
    """Where single cells begin that a gap sets apart from the table, if any do."""
    wide = [row.number for row in body if len(list(filter(None, row.cells))) > 1]
    if len(wide) <= len(body) / 2:
        return inf
    numbers = {row.number for row in body}
    return next(number for number in count(wide[-1]) if number not in numbers)


def _is_about_the_list(row: Row, header: Row | None) -> bool:
    """Headings that repeat on each page, a comment, or a total at the foot."""
    filled = list(filter(None, row.cells))
    if any("@" in cell for cell in filled):
        return False
    is_a_note = bool(_NOTE.match(filled[0])) and not any(map(str.isalpha, "".join(filled[1:])))
    return is_a_note or (header is not None and row.cells == header.cells)


def _entry(row: Row, layout: Layout, is_at_the_foot: bool) -> ListedPerson:
    def cell(column: Column) -> str:
        index = layout.columns.get(column, len(row.cells))
        value = unicodedata.normalize("NFC", row.cells[index]) if index < len(row.cells) else ""
        return "" if _NOTHING.fullmatch(value) or texts.is_blank(value) else value

    parts = f"{cell(Column.FIRST_NAME)} {cell(Column.LAST_NAME)}".strip()
    nickname, real_name = cell(Column.NAME), cell(Column.REAL_NAME) or parts
    email = _address_in(cell(Column.EMAIL))
    digest = digest_of("\n".join(map(_showable, (nickname, real_name, email))).casefold())
    fault = _fault_in(nickname, real_name, email)
    if not fault and not email:
        fault = _why_no_member(row, [nickname, real_name], is_at_the_foot)
    if not fault:
        nickname, real_name = _without_what_is_private(nickname, real_name)
    nickname, real_name, email = map(_showable, (nickname, real_name, email))
    return ListedPerson(row.number, nickname, real_name, email, digest, fault)


def _why_no_member(row: Row, names: list[str], is_at_the_foot: bool) -> str:
    """Of a row with no address to show that it is a person's."""
    if any(map(has_address, names)):
        return _("The email address of this row is in the wrong column.")
    filled = list(filter(None, row.cells))
    is_a_note = len(filled) == 1 and (is_at_the_foot or _NO_MEMBER.match(filled[0]))
    headings = columns.headings_in(row)
    if is_a_note or (Column.EMAIL in headings and len(headings) > 1):
        return _("This row does not look like a member. If it is one, give it an email address.")
    return ""


def _without_what_is_private(nickname: str, real_name: str) -> tuple[str, str]:
    """Address books repeat the address or the full name where a person has no other name."""
    real_name = " ".join(re.sub(rf"[(<']?{ADDRESS}[)>]?", "", real_name).split())
    is_the_full_name = len(_words(nickname) & _words(real_name)) > 1
    return "" if is_the_full_name or has_address(nickname) else nickname, real_name


def _words(name: str) -> set[str]:
    """Jean-Paul is one word, and ann.lee two."""
    return set(re.findall(r"[^\W\d_][^\s\d_.,()]+", name.casefold()))


def _address_in(cell: str) -> str:
    bracketed = re.fullmatch(r"[^<>@]*<([^<>]*)>", cell)
    address = (bracketed[1] if bracketed else cell).lower().removeprefix("mailto:").strip(" ,;.")
    return "" if _NO_ADDRESS.fullmatch(address) else address


def _fault_in(nickname: str, real_name: str, email: str) -> str:
    everything = nickname + real_name + email
    if not everything:
        return _("This row has no name and no email address.")
    if "\ufffd" in everything or not texts.is_writable(everything):
        return _("This row has a character that cannot be read. Type it again.")
    if max(len(nickname), len(real_name)) > LONGEST_CELL:
        return _("A name in the list has %(most)s characters at most.") % {"most": LONGEST_CELL}
    if email.count("@") > 1:
        return _("This row has more than one email address. Keep one.")
    if email and not is_email_address(email):
        return _("“%(address)s” is not an email address.") % {"address": _showable(email)}
    return ""


def _showable(text: str) -> str:
    return "".join(filter(texts.is_writable, text[:MAX_EMAIL_LENGTH]))
