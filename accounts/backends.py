from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from accounts.models import Member
from accounts.queries import member_named


class NameBackend(AuthenticationBackend):
    """Finds the name on its index, and folds case alike on both databases."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Member | None:
        password = credentials.get("password")
        if not password:
            return None
        member = member_named(credentials.get("username") or "")
        if member is None or member.deleted_at:
            Member().set_password(password)  # so that an unknown name takes as long to refuse
            return None
        return member if member.check_password(password) else None
