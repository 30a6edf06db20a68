"""Reads new chat lines and the words typed in games, and reports those that insult someone.

It tells an insult from an innocent word, and from swearing at luck or at oneself.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import groupby

from fairtable.moderation import evidence, word_list
from fairtable.moderation.actions.reporting import report_finding
from fairtable.moderation.models import Detector, Exhibit
from fairtable.tables.events import GameEnded
from fairtable.tables.models import Seat, Table
from fairtable.tables.typed_words import can_have_words
from fairtable.talk.chat.events import LinePosted
from fairtable.talk.chat.models import NO_SEAT, Line
from fairtable.talk.chat.queries import said_in
from games.messages import say, to_json

_DISGUISES = str.maketrans("013457@$", "oieastas")
_WORD = re.compile(r"[\w@$]+|[^\w\s'’*_-]")  # noqa: RUF001
_SPELLED_OUT = re.compile(r"(?<![\w'])(?:[a-z][ .*_-]){3,}[a-z]\b")

_FILLER = (
    "(?:(?:a|an|the|such|so|really|just|total|complete|absolute|fucking|fkn|damn|big|biggest|little"
    "|utter|all|both|stupid|dumb|un|une|des|trop|vraiment|tellement|qu|gros|grosse|sale|vrai|vraie"
    "|pauvre|petit|petite|completement|ein|eine|echt|voll|doch|einfach|blode|bloder|dumme"
    "|dummer|dummes) )*"
)
# A bare "you" aims only at the start of a clause: "I told you stupid things happen" does not.
_AIM = re.compile(
    r"(?:(?:^|[^\w ] |\b(?:up|move|on|play|off) )(?:you|u|du|sale|pauvre|gros|grosse)"
    r"|\b(?:you are|you re|youre|u r|u are|ur|are you|you guys are|tu es|t es|tes|vous etes"
    r"|espece de|espece d|bande de|bande d|du bist|bist du|ihr seid|NAME (?:is|est|ist)))"
    rf" {_FILLER}$"
)
_CALLED = re.compile(rf"(?:^|[^\w ] )NAME (?:, )?{_FILLER}$|\b(?:shut up|hurry up) (?:, )?$")
_OF_ONESELF = re.compile(
    rf"\b(?:i m|im|i am|i was|i played like|i feel like|je suis|j suis|suis|ich|ich bin) {_FILLER}$"
)
_LUCK = (
    "(?:dice|die|tiles?|cards?|hand|deck|bag|draws?|luck|game|board|rng|computer|bot|clock|lag|me"
    "|queen|artist|tuiles?|cartes?|pioche|jeu|hasard|sort|ordi|ordinateur|que je suis"
    "|wurfel|karten?|spiel)"
)
_AT_LUCK = re.compile(rf"^(?: ,)?(?: (?:de|d|la|le|stupid|damn))? {_LUCK}(?: [^\w ]|$)")
_OF_LUCK = re.compile(rf"\b{_LUCK} (?:is|are|was|can|est|sont|ist|sind) {_FILLER}$")
_INNOCENT_NEXT = re.compile(r"^ (?:talk\w*|around|it up|up)\b")
LATEST_SPEAKERS = 20


def plain(text: str) -> str:
    """Lower-case words and punctuation with a space between, and no accent or disguise."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    joined = _SPELLED_OUT.sub(lambda run: run[0][::2], bare)
    return " ".join(_undisguised(word) for word in _WORD.findall(joined))


class Matcher:
    def __init__(self, always: Collection[str], aimed: Collection[str]) -> None:
        self._always, self._aimed = _any_of(always), _any_of(aimed)

    def has_listed_words(self, text: str) -> bool:
        words = plain(text)
        return bool(self._always.search(words) or self._aimed.search(words))

    def insults_in(self, text: str, names: Collection[str] = ()) -> list[str]:
        """`names` are those of the other people in the room."""
        words = plain(text)
        return list(dict.fromkeys(self._found(words, names)))

    def _found(self, words: str, names: Collection[str]) -> Iterator[str]:
        for pattern in (self._always, self._aimed):
            for found in pattern.finditer(words):
                before, after = words[: found.start()], words[found.end() :]
                if _OF_ONESELF.search(before) or _OF_LUCK.search(before) or _AT_LUCK.match(after):
                    continue
                is_idiom = _INNOCENT_NEXT.match(after) or f"{before}{found[0]}".endswith("ein ass")
                if not is_idiom and (pattern is self._always or _is_aimed(before, names)):
                    yield found[0]


def _is_aimed(before: str, names: Collection[str]) -> bool:
    for name in names:
        before = re.sub(rf"(?<!\w)(?:{re.escape(plain(name))})(?!\w)", "NAME", before)
    return bool(_AIM.search(before) or _CALLED.search(before))


def _undisguised(word: str) -> str:
    word = word.lstrip("@") or word
    return word.translate(_DISGUISES) if sum(map(str.isalpha, word)) > 1 else word


def _any_of(entries: Collection[str]) -> re.Pattern[str]:
    """Whole words only. A letter may be drawn out, but a double one is never made single."""
    spellings = [
        "".join(f"{re.escape(letter)}{{{len(list(run))},}}" for letter, run in groupby(words))
        for words in sorted(filter(None, map(plain, entries)), key=lambda each: (-len(each), each))
    ]
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})s?(?!\w)")


_matcher = lru_cache(maxsize=1)(Matcher)


def detect_insults(event: LinePosted) -> None:
    line = Line.objects.filter(pk=event.line_id).first()  # its author's account may be gone
    is_secret = line and line.readers and line.table and not line.table.is_over
    if line and not is_secret:
        _detect_in(line)


def _detect_in(line: Line) -> None:
    matcher = _matcher(*word_list.current())
    if not matcher.has_listed_words(line.text):
        return
    if findings := [
        say("The line holds “%(words)s”, which is on the word list.", words=each)
        for each in matcher.insults_in(line.text, _company(line))
    ]:
        found = evidence.around_line(line)
        found.reason, found.findings = "insult", to_json(findings)
        report_finding(Detector.INSULTS, line.author, str(line.pk), found)


def detect_typed_insults(event: GameEnded) -> None:
    """After the game, so that typing pays nothing for it and the desk sees no secret."""
    table = Table.objects.get(pk=event.table_id)
    for whisper in table.chat_lines.filter(readers__gt=NO_SEAT).order_by("id"):
        _detect_in(whisper)
    if not can_have_words(table):
        return
    matcher, seats = _matcher(*word_list.current()), list(table.seats.select_related("member"))
    for seat in seats:
        if seat.member is None:
            continue
        others, findings = {other.name for other in seats if other != seat}, []
        quotes = evidence.typed_by(seat.member, table, seat)
        for quote in quotes:
            typed = quote["text"].splitlines()
            insults = [found for text in typed for found in matcher.insults_in(text, others)]
            quote["reported"] = bool(insults)
            findings += [
                say("A move holds “%(words)s”, which is on the word list.", words=each)
                for each in insults
            ]
        if findings:
            found = Exhibit(reason="insult", table=table, quotes=quotes, findings=to_json(findings))
            report_finding(Detector.INSULTS, seat.member, f"seat {seat.pk}", found)


def _company(line: Line) -> set[str]:
    """The names of those at whom the line could be aimed."""
    earlier = said_in(line.place).filter(pk__lt=line.pk).order_by("-id")
    names = set(earlier.values_list("author__name", flat=True)[:LATEST_SPEAKERS])
    if line.table_id:
        seats = Seat.objects.filter(table=line.table_id).exclude(member=None)
        names |= set(seats.values_list("member__name", flat=True))
    return names - {line.author.name}
