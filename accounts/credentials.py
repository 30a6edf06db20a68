"""A socket remembers its caller's token or session, to check later that it is still valid."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import parse_cookie
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.guests import GUEST_KEY
from accounts.models import Member, Token, digest_of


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
    return members_for([credential]).get(credential)


def members_for(credentials: Collection[Credential]) -> dict[Credential, Member]:
    """Reads the database afresh. A suspended member is still returned; a removed one is not."""
    found = {}
    if digests := [credential.key for credential in credentials if credential.is_token]:
        tokens = Token.objects.filter(digest__in=digests, member__removed_at=None)
        for token in tokens.select_related("member"):
            found[Credential(token.digest, is_token=True)] = token.member
    if keys := [credential.key for credential in credentials if not credential.is_token]:
        found.update(_in_sessions(keys))
    return found


def _in_sessions(keys: list[str]) -> Iterator[tuple[Credential, Member]]:
    rows = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = {row.pk: row.get_decoded() for row in rows}
    ids = {key: data.get(SESSION_KEY) or data.get(GUEST_KEY) for key, data in sessions.items()}
    named = Member.with_guests.filter(removed_at=None).in_bulk([*filter(None, ids.values())])
    for key, session in sessions.items():
        member = named.get(int(ids[key] or 0))
        if member and _is_still_theirs(session, member):
            yield Credential(key, is_token=False), member


def _is_still_theirs(session: dict[str, Any], member: Member) -> bool:
    if SESSION_KEY not in session:
        return member.is_guest and member.is_active
    return constant_time_compare(session.get(HASH_SESSION_KEY, ""), member.get_session_auth_hash())


def members_changed_since(when: datetime) -> list[int]:
    """A change is stamped before it commits, so whoever polls should let their windows overlap."""
    changed = Member.with_guests.filter(access_changed_at__gte=when)
    return list(changed.values_list("pk", flat=True))
