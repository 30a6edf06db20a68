from django.utils import translation

from accounts.actions.changes import change
from accounts.models import Member


def set_preferences(member: Member, *, language: str, time_zone: str, theme: str) -> None:
    change(member, language=language, time_zone=time_zone, theme=theme)


def note_browser_language(member: Member) -> None:
    """Call it during a request of the member's own."""
    language = translation.get_language()
    if not member.language and language and language != member.browser_language:
        change(member, browser_language=language)
