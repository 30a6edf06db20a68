"""What each row says of a member."""

import re
import unicodedata
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from accounts.forms.fields import MAX_EMAIL_LENGTH
from accounts.models import Member, digest_of
from fairtable.club.member_list.cells import Row
from fairtable.club.member_list.columns import Layout
from fairtable.club.member_list.headings import Column, column_headed
from fairtable.core import texts
from fairtable.core.email_addresses import can_be_written_to

LONGEST_CELL = Member.LONGEST_REAL_NAME
_NOTHING = re.compile(r"[-\u2013\u2014?./]*|#?n/a|null|\\n|\(?(empty|blank|vide)\)?", re.IGNORECASE)
_NO_ADDRESS = re.compile(r"no(ne|n| e?-?mail)?|na|nan|unknown|aucune?|inconnue?|pas d.*|x|0", re.I)
_NOTE = re.compile(r"(#|//) |(totale?|totaux|end of|exported|generated|exporté|généré)\b", re.I)


@dataclass(frozen=True)
class Entry:
    row: int
    nickname: str
    real_name: str
    email: str
    fault: str = ""

    @property
    def digest(self) -> str:
        return digest_of("\n".join((self.nickname, self.real_name, self.email)).casefold())


def entries_of(rows: list[Row], layout: Layout) -> list[Entry]:
    body = (row for row in rows if row.number >= layout.first_row)
    return [_entry(row, layout) for row in body if not _is_about_the_list(row)]


def _is_about_the_list(row: Row) -> bool:
    """Headings that repeat on each page, a comment, or a total at the foot."""
    filled = list(filter(None, row.cells))
    if any("@" in cell for cell in filled):
        return False
    is_a_note = bool(_NOTE.match(filled[0])) and not any(map(str.isalpha, "".join(filled[1:])))
    return is_a_note or len({*map(column_headed, filled)} - {None}) > 1


def _entry(row: Row, layout: Layout) -> Entry:
    def cell(column: Column) -> str:
        index = layout.columns.get(column, len(row.cells))
        value = unicodedata.normalize("NFC", row.cells[index]) if index < len(row.cells) else ""
        return "" if _NOTHING.fullmatch(value) or texts.is_blank(value) else value

    parts = f"{cell(Column.FIRST_NAME)} {cell(Column.LAST_NAME)}".strip()
    nickname, real_name = cell(Column.NAME), cell(Column.REAL_NAME) or parts
    email = _address_in(cell(Column.EMAIL))
    fault = _fault_in(nickname, real_name, email)
    if not fault and not email and Column.EMAIL in layout.columns:
        fault = _misplaced_address(nickname, real_name)
    return Entry(row.number, _showable(nickname), _showable(real_name), _showable(email), fault)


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
    if email and not _is_valid(email):
        return _("“%(address)s” is not an email address.") % {"address": _showable(email)}
    return ""


def _misplaced_address(*names: str) -> str:
    """A row that lacks a cell has its address under a name, where every member would read it."""
    if any(map(_is_valid, names)):
        return _("The email address of this row is in the wrong column.")
    return ""


def _is_valid(email: str) -> bool:
    try:
        validate_email(email)
    except ValidationError:
        return False
    return len(email) <= MAX_EMAIL_LENGTH and can_be_written_to(email)


def _showable(text: str) -> str:
    return "".join(filter(texts.is_writable, text[:MAX_EMAIL_LENGTH]))
