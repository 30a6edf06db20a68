"""Insults in English, French and German, model-written. The owner's changes are stored apart.

Lists of profanity will not do here: they flag swearing at luck, which the rules allow.
"""

import re
from http import HTTPStatus

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actions import locked
from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked
from fairtable.moderation.actions import audit
from fairtable.moderation.models import Deed, WordChange
from games.messages import say

# Limit: A word list | {MOST_ENTRIES} entries of {WordChange.LONGEST} characters
MOST_ENTRIES = 2000


def _entries(text: str) -> frozenset[str]:
    return frozenset(entry.strip() for entry in text.split(","))


# Insults wherever they stand, unless said of oneself or of the luck of the game.
ALWAYS = _entries(
    """
    arsehole, asshole, cocksucker, cunt, dickhead, dipshit, douchebag, dumbass, faggot, fuckface,
    fucktard, fuckwit, nigger, scumbag, shithead, twat, wanker, whore,
    fuck you, fuck u, fuck off, fuck yourself, screw you, go to hell, hope you die, kill yourself,
    kys, shut the fuck up, stfu, suck my dick, you suck,
    bougnoule, connard, connasse, encule, enculee, enfoire, fdp, salaud, salope, tarlouze,
    ducon, fils de pute, nique ta mere, ntm, sale pute, ta gueule, tete de con, trou du cul,
    va crever, va te faire foutre, va te faire enculer, va te pendre, je t'emmerde,
    arschloch, drecksau, fotze, hurensohn, kanake, missgeburt, schwuchtel, wichser, bring dich um,
    fick dich, halt die fresse, halts maul, halt's maul, verpiss dich
    """
)

# Insults only when aimed at someone.
AIMED = _entries(
    """
    ass, bastard, bitch, braindead, clown, cretin, dick, dumb, fag, fucker, garbage, idiot,
    imbecile, jackass, jerk, loser, moron, motherfucker, pathetic, piece of shit, prick, retard,
    retarded, scum, slut, stupid, trash, worthless,
    abruti, abrutie, batard, bouffon, con, conne, cretine, debile, demeure, idiote, merde, minable,
    ordure, pede, pute, sous merde, stupide, tocard,
    arsch, blod, bloed, depp, dumm, dummkopf, hure, penner, schlampe, spast, trottel, versager,
    vollidiot, vollpfosten
    """
)


def current() -> tuple[frozenset[str], frozenset[str]]:
    """What is always an insult, and what is one when aimed at someone."""
    lists = {False: set(ALWAYS), True: set(AIMED)}
    for change in WordChange.objects.all():
        entries = lists[change.needs_aim]
        (entries.add if change.is_added else entries.discard)(change.words)
    return frozenset(lists[False]), frozenset(lists[True])


@transaction.atomic
def set_words(owner: Member, always: str, aimed: str) -> None:
    """Each list is typed with a comma or a new line between its entries."""
    require(locked(owner), Audience.OWNER)
    before, after = current(), (_checked_entries(always), _checked_entries(aimed))
    WordChange.objects.all().delete()
    WordChange.objects.bulk_create(
        WordChange(words=entry, needs_aim=needs_aim, is_added=entry in after[needs_aim])
        for needs_aim, built_in in ((False, ALWAYS), (True, AIMED))
        for entry in after[needs_aim] ^ built_in
    )
    added = sum(len(new - old) for old, new in zip(before, after, strict=True))
    removed = sum(len(old - new) for old, new in zip(before, after, strict=True))
    said = say("Added: %(added)s. Removed: %(removed)s.", added=added, removed=removed)
    audit.record(Deed.WORDS, owner, details=[said])


def _checked_entries(text: str) -> frozenset[str]:
    typed = {" ".join(entry.lower().split()) for entry in re.split("[,\n]", text)} - {""}
    if len(typed) > MOST_ENTRIES:
        message = _("A list may have %(most)d entries at most.") % {"most": MOST_ENTRIES}
        raise Refused("too_many", message, HTTPStatus.BAD_REQUEST)
    return frozenset(checked(entry, WordChange.LONGEST) for entry in typed)
