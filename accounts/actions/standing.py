"""A member's standing. Moderation decides it, and the layers below read it from here."""

from datetime import datetime

from django.utils import timezone

from accounts.actions.changes import change_access
from accounts.models import Member


def silence(member: Member, until: datetime | None) -> None:
    change_access(member, muted_until=until)


def suspend(member: Member, until: datetime | None) -> None:
    """None lifts the suspension. To shut someone out for good, remove them."""
    change_access(member, suspended_until=until)


def remove(member: Member) -> None:
    change_access(member, removed_at=timezone.now())


def reinstate(member: Member) -> None:
    change_access(member, removed_at=None)


def set_moderator(member: Member, is_moderator: bool = True) -> None:
    change_access(member, is_moderator=is_moderator)
