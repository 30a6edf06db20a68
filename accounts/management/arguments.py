from django.core.management import CommandError

from accounts.models import Member
from accounts.queries import member_named


def member_argument(name: str) -> Member:
    member = member_named(name)
    if member is None or member.deleted_at:
        raise CommandError(f"No member is named {name!r}.")
    return member
