"""Which column holds what, and where the members begin. A heading counts if its cells agree."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

ROWS_ABOVE_THE_LIST = 30  # for a title, notes and the headings
ADDRESS = r"[^\s@<>()\[\],;:|\"]{1,254}@[^\s@<>()\[\],;:|\"]{1,254}"


class Column(StrEnum):
    NAME = "name"  # on the site
    REAL_NAME = "real_name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "email"
    # The other columns and the cells decide which name these are.
    SOME_NAME = "some_name"  # "Name" or "Nom"
    SHOWN_NAME = "shown_name"  # "Display name"


# In English, French and German, without spaces, accents or the words in _FILLERS.
_HEADINGS = {
    Column.NAME: "nickname nick username login userlogin handle alias screenname gamertag "
    "namesite sitename publicname bganame bga pseudo pseudonyme surnom identifiant nomutilisateur "
    "nomsite pseudobga spitzname benutzername nutzername",
    Column.SHOWN_NAME: "displayname user accountname profilename nomaffiche utilisateur "
    "anzeigename",
    Column.REAL_NAME: "fullname realname firstlastname firstnamelastname lastnamefirstname "
    "namesurname nomcomplet nomreel vrainom nomprenom nomprenoms prenomnom identite "
    "vollstandigername vollername echtername klarname vornachname vornamenachname vornamename "
    "namevorname nachnamevorname",
    Column.FIRST_NAME: "firstname firstnames first givenname givennames forename forenames "
    "christianname fname prenom prenoms vorname vornamen rufname",
    Column.LAST_NAME: "lastname last surname familyname lname nomfamille patronyme nachname "
    "familienname zuname",
    Column.EMAIL: "email emails mail emailaddress mailaddress emailaddr email1value primaryemail "
    "useremail courriel mel adresseemail adressemail adressecourriel adresseelectronique "
    "courrierelectronique adressemel adressemessagerie adresseelectroniqueprincipale "
    "emailadresse mailadresse",
    Column.SOME_NAME: "name names nom noms member player membre joueur joueuse adherent "
    "mitglied spieler teilnehmer",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_FILLERS = {
    *("your", "the", "and", "of", "on", "s", "what", "is"),
    *("votre", "ton", "de", "du", "d", "l", "le", "et", "sur", "a", "quel", "quelle", "est"),
    *("dein", "deine", "ihr", "ihre", "und"),
}
_PEOPLE = {  # as in "Member name"
    *("member", "player", "contact", "attendee", "participant"),
    *("membre", "joueur", "adherent"),
}
_LONGEST_HEADING = 80

CHOICES = [column for column in Column if column not in (Column.SOME_NAME, Column.SHOWN_NAME)]
_NO_NAME = re.compile(
    r"[\W\d_]*|yes|no|oui|non|true|false|vrai|faux|https?:.*|.*\d[-/.: ]\w+[-/.:, ]+\d.*",
    re.IGNORECASE,
)
_FEWEST_OF_A_CATEGORY = 3  # rows for each value, in a column such as "Member: adult or junior"


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    columns: dict[Column, int]  # counted from 0
    first_row: int
    is_sure: bool = True


def has_address(cell: str) -> bool:
    return "@" in cell and bool(re.search(ADDRESS, cell[:400]))


def guess(rows: list[Row]) -> Layout:
    header = header_of(rows)
    body = [row for row in rows if header is None or row.number > header.number]
    if not body:
        return Layout({}, rows[-1].number + 1)
    values = [_filled(body, index) for index in range(max(len(row.cells) for row in rows))]
    with_addresses = [index for index, cells in enumerate(values) if _are_addresses(cells)]
    with_words = [index for index, cells in enumerate(values) if _are_words(cells)]
    found = _headed(header, values, with_words) if header else {}
    emails = found.pop(Column.EMAIL, [])
    # Under "Email" with no address anywhere, each cell is a mistake to report.
    emails = [at for at in emails if any("@" in cell for cell in values[at])] or (
        with_addresses or emails
    )
    is_sure = len(emails) <= 1 and all(len(indexes) == 1 for indexes in found.values())
    columns = {column: indexes[0] for column, indexes in found.items()}
    if not columns and (unheaded := [index for index in with_words if index not in emails]):
        columns[Column.SOME_NAME] = unheaded[0]
        is_sure &= header is None and len(unheaded) == 1
    _settle_names(columns, values)
    columns |= {Column.EMAIL: emails[0]} if emails else {}
    is_sure &= bool(columns)
    if header:
        # One known word in the midst of a list may be a member: Nick.
        above = [row for row in rows if row.number < header.number]
        stands_out = all(len(row.cells) < len(header.cells) for row in above)
        return Layout(
            columns, header.number + 1, is_sure and (stands_out or len(headings_in(header)) > 1)
        )
    # With no headings, only its address shows that a row is a member.
    members = [row for row in rows if any(map(has_address, row.cells))]
    return Layout(columns, (members or rows)[0].number, is_sure and len(members) == len(rows))


def header_of(rows: list[Row]) -> Row | None:
    """The row with the most known headings, above the first member's address."""
    best, most, is_below_an_address = None, 1, False
    for row in rows[:ROWS_ABOVE_THE_LIST]:
        if any(map(has_address, row.cells)):
            if len(row.cells) > 1 and best:
                break
            is_below_an_address |= len(row.cells) > 1  # as in a title: "Contact;club@example.org"
            continue
        known = len(headings_in(row))
        is_wider = len(row.cells) > len(best.cells) if best else not is_below_an_address
        if known > most or (known == most and is_wider):
            best, most = row, known
    return best


def headings_in(row: Row) -> set[Column]:
    return {*filter(None, map(_column_headed, row.cells))}


def _headed(header: Row, values: list[list[str]], with_words: list[int]) -> dict[Column, list[int]]:
    found: dict[Column, list[int]] = {}
    headed = [_column_headed(heading) for heading in header.cells]
    # Beside first names alone, "Name" is the family's, however many share it.
    lacks_last_names = Column.FIRST_NAME in headed and Column.LAST_NAME not in headed
    for index, (column, cells) in enumerate(zip(headed, values, strict=False)):
        is_a_category = len(cells) >= _FEWEST_OF_A_CATEGORY * len(set(cells))
        if column is Column.SOME_NAME and is_a_category and not lacks_last_names:
            continue
        if column and cells and (column is Column.EMAIL or index in with_words):
            found.setdefault(column, []).append(index)
    return found


def _settle_names(columns: dict[Column, int], values: list[list[str]]) -> None:
    if columns.keys() == {Column.NAME} and _are_full_names(values[columns[Column.NAME]]):
        columns[Column.REAL_NAME] = columns.pop(Column.NAME)
    if Column.SHOWN_NAME in columns:
        index = columns.pop(Column.SHOWN_NAME)
        is_only_name = columns.keys() <= {Column.NAME}
        columns.setdefault(Column.SOME_NAME if is_only_name else Column.NAME, index)
    if Column.SOME_NAME in columns:
        index = columns.pop(Column.SOME_NAME)
        columns.setdefault(_kind_of_name(columns, values[index]), index)


def _kind_of_name(others: dict[Column, int], values: list[str]) -> Column:
    """Of a column headed only "Name". One full name is enough to keep it from the public."""
    has_first, has_last = Column.FIRST_NAME in others, Column.LAST_NAME in others
    if has_first != has_last:
        return Column.LAST_NAME if has_first else Column.FIRST_NAME
    if Column.NAME in others:
        return Column.REAL_NAME
    if Column.REAL_NAME in others:
        return Column.NAME
    return Column.REAL_NAME if any(" " in value for value in values) else Column.NAME


def _filled(rows: list[Row], index: int) -> list[str]:
    return [row.cells[index] for row in rows if index < len(row.cells) and row.cells[index]]


def _are_addresses(values: list[str]) -> bool:
    return bool(values) and sum(map(has_address, values)) >= len(values) / 2


def _are_full_names(values: list[str]) -> bool:
    spaced = [value.split() for value in values if " " in value]
    full = sum(all(word[0].isupper() for word in words) for words in spaced)
    return full > max(1, len(values) / 2)


def _are_words(values: list[str]) -> bool:
    """Not addresses, numbers, dates, links or ticks."""
    words = [
        value for value in values if not (has_address(value) or _NO_NAME.fullmatch(value[:200]))
    ]
    return bool(words) and len(words) >= len(values) / 2


def _column_headed(heading: str) -> Column | None:
    if len(heading) > _LONGEST_HEADING or "@" in heading:
        return None
    plain = unicodedata.normalize("NFKD", re.sub(r"\(.*?\)|\[.*?\]", "", heading).casefold())
    words = re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", plain))
    words = [word for word in words if word not in _FILLERS]
    without_people = [word for word in words if word not in _PEOPLE]
    return _COLUMNS.get("".join(without_people or words))
