"""What a column's heading says that it holds, in English, French or German."""

import re
import unicodedata
from enum import StrEnum


class Column(StrEnum):
    NAME = "name"  # on the site
    REAL_NAME = "real_name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "email"
    # The other columns and the cells decide which name these are.
    SOME_NAME = "some_name"  # "Name" or "Nom"
    SHOWN_NAME = "shown_name"  # "Display name"


# Without spaces, accents or the words in _FILLERS.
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
_LONGEST = 80


def column_headed(heading: str) -> Column | None:
    if len(heading) > _LONGEST or "@" in heading:
        return None
    plain = unicodedata.normalize("NFKD", re.sub(r"\(.*?\)|\[.*?\]", "", heading).casefold())
    words = re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f]", "", plain))
    words = [word for word in words if word not in _FILLERS]
    without_people = [word for word in words if word not in _PEOPLE]
    return _COLUMNS.get("".join(without_people or words))
