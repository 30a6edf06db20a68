"""What a socket keeps of its caller, so that it can ask again later who that is."""

from dataclasses import dataclass, field
from datetime import datetime

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http import parse_cookie
from django.utils.crypto import constant_time_compare

from accounts.models import Member, digest_of


@dataclass(frozen=True)
class Credential:
    key: str = field(repr=False)  # a token's digest, or a session's key
    is_token: bool


def credential_from(headers: dict[str, str]) -> Credential | None:
    """Header names are in lower case. Other schemes than Bearer belong to a proxy in front."""
    scheme, _, token = headers.get("authorization", "").strip().partition(" ")
    if scheme.lower() == "bearer":
        return Credential(digest_of(token.strip()), is_token=True)
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    if session_key.isascii() and session_key.isalnum():
        return Credential(session_key, is_token=False)
    return None


def member_for(credential: Credential) -> Member | None:
    """Reads the database afresh. It finds a suspended member, not a removed or deleted one."""
    members = Member.objects.filter(removed_at=None, deleted_at=None)
    if credential.is_token:
        return members.filter(tokens__digest=credential.key).first()
    session = SessionStore(credential.key).load()
    member = members.filter(pk=session[SESSION_KEY]).first() if SESSION_KEY in session else None
    if member and constant_time_compare(
        session.get(HASH_SESSION_KEY, ""), member.get_session_auth_hash()
    ):
        return member
    return None


def members_changed_since(when: datetime) -> list[int]:
    """A change is stamped before it commits, so whoever polls should let their windows overlap."""
    return list(Member.objects.filter(access_changed_at__gte=when).values_list("pk", flat=True))
