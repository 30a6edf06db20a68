"""Every write to members, their secrets and the site's settings."""

from accounts.actions.confirming import ask_to_confirm_email, confirm_email
from accounts.actions.erasure import erase
from accounts.actions.links import invitation_link, owner_link, password_link, withdraw_invitations
from accounts.actions.members import (
    accept_invitation,
    become_owner,
    create_member,
    hand_over,
    set_let_in,
    sign_up,
)
from accounts.actions.preferences import (
    note_browser_language,
    remove_avatar,
    restore_avatar,
    set_avatar,
    set_preferences,
)
from accounts.actions.signing_in import (
    create_token,
    note_sign_out,
    revoke_token,
    set_email,
    set_password,
    turn_off_two_factor,
)
from accounts.actions.site import (
    change_site,
    end_support,
    make_supporter,
    open_to_all,
    set_access,
)
from accounts.actions.standing import reinstate, remove, set_moderator, silence, suspend

__all__ = [
    "accept_invitation",
    "ask_to_confirm_email",
    "become_owner",
    "change_site",
    "confirm_email",
    "create_member",
    "create_token",
    "end_support",
    "erase",
    "hand_over",
    "invitation_link",
    "make_supporter",
    "note_browser_language",
    "note_sign_out",
    "open_to_all",
    "owner_link",
    "password_link",
    "reinstate",
    "remove",
    "remove_avatar",
    "restore_avatar",
    "revoke_token",
    "set_access",
    "set_avatar",
    "set_email",
    "set_let_in",
    "set_moderator",
    "set_password",
    "set_preferences",
    "sign_up",
    "silence",
    "suspend",
    "turn_off_two_factor",
    "withdraw_invitations",
]
