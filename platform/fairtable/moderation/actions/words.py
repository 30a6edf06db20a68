import re
from http import HTTPStatus

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actions.changes import locked
from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked
from fairtable.moderation import word_list
from fairtable.moderation.actions import audit
from fairtable.moderation.models import Deed, WordChange
from games.messages import say

# Limit: A word list | {MOST_ENTRIES} entries of {WordChange.LONGEST} characters
MOST_ENTRIES = 2000


@transaction.atomic
def set_words(owner: Member, always: str, aimed: str) -> None:
    """Each list is typed with a comma or a new line between its entries."""
    require(locked(owner), Audience.OWNER)
    before, after = word_list.current(), (_entries(always), _entries(aimed))
    WordChange.objects.all().delete()
    WordChange.objects.bulk_create(
        WordChange(words=entry, needs_aim=needs_aim, is_added=entry in after[needs_aim])
        for needs_aim, built_in in ((False, word_list.ALWAYS), (True, word_list.AIMED))
        for entry in after[needs_aim] ^ built_in
    )
    added = sum(len(new - old) for old, new in zip(before, after, strict=True))
    removed = sum(len(old - new) for old, new in zip(before, after, strict=True))
    said = say("Added: %(added)s. Removed: %(removed)s.", added=added, removed=removed)
    audit.record(Deed.WORDS, owner, details=[said])


def _entries(text: str) -> frozenset[str]:
    typed = {" ".join(entry.lower().split()) for entry in re.split("[,\n]", text)} - {""}
    if len(typed) > MOST_ENTRIES:
        message = _("A list may have %(most)d entries at most.") % {"most": MOST_ENTRIES}
        raise Refused("too_many", message, HTTPStatus.BAD_REQUEST)
    return frozenset(checked(entry, WordChange.LONGEST) for entry in typed)
