"""Checking a name and a password. Sessions store the backend's path, so it must stay here."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import get_native_id
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.queries import member_named, members_at, with_id
from fairtable.foundation.limits.concurrent_use import CORES, SlowQueue

# Each costs a slow hash. The rest of a larger family sign in by name.
MOST_TRIED_AT_AN_ADDRESS = 5
NICENESS = 5
HASHES = SlowQueue("password_hashes", at_once=min(CORES, 4))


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


class QueuedHasher(PBKDF2PasswordHasher):
    """Django's own password hash, worked out where no page or move has to wait for it."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        # A thread of its own, since a thread that has lowered its priority cannot raise it again.
        with HASHES.turn(), ThreadPoolExecutor(1, initializer=_lower_priority) as thread:
            return thread.submit(super().encode, password, salt, iterations).result()


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere, a priority belongs to the whole process
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, get_native_id(), os.nice(0) + NICENESS)
