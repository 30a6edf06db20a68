"""The word list, and what hides a line or a post: a sanction, a moderator's click, or both."""

from fairtable.moderation.detectors import word_list
from fairtable.moderation.models import AuditEntry, Deed, WordChange
from fairtable.talk.bugs.models import Post
from fairtable.talk.chat.models import Line
from games.messages import Message, say, to_json


def current() -> tuple[frozenset[str], frozenset[str]]:
    """What is always an insult, and what is one when aimed at someone."""
    lists = {False: set(word_list.ALWAYS), True: set(word_list.AIMED)}
    for change in WordChange.objects.all():
        entries = lists[change.needs_aim]
        (entries.add if change.is_added else entries.discard)(change.words)
    return frozenset(lists[False]), frozenset(lists[True])


def name_in_the_log(words: Line | Post) -> Message:
    if isinstance(words, Line):
        return say("Chat line %(number)s", number=str(words.pk))
    return say("Post %(number)s", number=str(words.pk))


def is_hidden_by_a_click(words: Line | Post) -> bool:
    """The audit log says so, since it has each such click and can lose none."""
    clicks = AuditEntry.objects.filter(member=words.author_id, deed__in=[Deed.HID, Deed.SHOWED])
    about_them = to_json([name_in_the_log(words)])
    deeds = [click.deed for click in clicks.order_by("id") if click.details == about_them]
    return deeds[-1:] == [Deed.HID]
