from accounts.actions.changes import change
from accounts.models import Member


def set_preferences(member: Member, *, language: str, time_zone: str, theme: str) -> None:
    change(member, language=language, time_zone=time_zone, theme=theme)
