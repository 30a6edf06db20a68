from fairtable.moderation.detectors import word_list
from fairtable.moderation.models import WordChange


def current() -> tuple[frozenset[str], frozenset[str]]:
    """What is always an insult, and what is one when aimed at someone."""
    lists = {False: set(word_list.ALWAYS), True: set(word_list.AIMED)}
    for change in WordChange.objects.all():
        entries = lists[change.needs_aim]
        (entries.add if change.is_added else entries.discard)(change.words)
    return frozenset(lists[False]), frozenset(lists[True])
