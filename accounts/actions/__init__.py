"""Every write to members, their secrets and the site's settings."""

from accounts.actions.avatars import remove_avatar, restore_avatar
from accounts.actions.members import create_member
from accounts.actions.standing import reinstate, remove, set_moderator, silence, suspend
from accounts.actions.tokens import create_token, revoke_token

__all__ = [
    "create_member",
    "create_token",
    "reinstate",
    "remove",
    "remove_avatar",
    "restore_avatar",
    "revoke_token",
    "set_moderator",
    "silence",
    "suspend",
]
