from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import Member
from accounts.queries import member_named


class NameBackend(AuthenticationBackend):
    """Finds the name on its index, and folds case alike on both databases."""

    def _authenticate_by_username(self, username: str, password: str) -> Member | None:
        member = member_named(username)
        if member is None or member.deleted_at:
            return None
        return member if self._check_password(member, password) else None
