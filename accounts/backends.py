from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.queries import member_named, members_at, with_id

# Each costs a slow hash. The rest of a larger family sign in by name.
MOST_TRIED_AT_AN_ADDRESS = 5


class NameBackend(AuthenticationBackend):
    """Finds the name on its index, and folds case alike on both databases.

    It also takes an address. Where a family shares one, the password tells who is meant.
    """

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Member | None:
        password = credentials.get("password")
        if not password:
            return None
        candidates = candidates_for(credentials.get("username") or "")
        if not candidates:
            Member().set_password(password)  # so that an unknown name takes as long to refuse
        found = [member for member in candidates if member.check_password(password)]
        if len(found) > 1:
            message = _("Several members have this address and password. Sign in with your name.")
            raise ValidationError(message)
        return found[0] if found else None

    def get_user(self, user_id: int) -> Member | None:
        return next((each for each in with_id(user_id) if each.is_member and each.is_active), None)


def candidates_for(login: str) -> list[Member]:
    if "@" in login:  # which no name has
        joined = members_at(login).filter(has_joined=True)
        return list(joined.order_by("-is_email_confirmed", "pk")[:MOST_TRIED_AT_AN_ADDRESS])
    member = member_named(login)
    return [member] if member and member.is_active else []
