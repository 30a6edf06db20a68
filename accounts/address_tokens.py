"""The secret in a mailed link, which shows that its holder reads a member's mail.

It is signed and not stored, so it can be used twice. It stops working when the address changes.
"""

import re
from contextlib import suppress
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner

from accounts.models import Member


def token_for(member: Member, purpose: str) -> str:
    return _signer(member, purpose).sign(str(member.pk))


def holder_of(token: str, purpose: str, max_age: timedelta | None = None) -> Member | None:
    found = re.fullmatch(r"([0-9]{1,18})\.[\w.-]+", token, re.ASCII)
    member = Member.objects.filter(pk=found[1]).exclude(email="").first() if found else None
    if member:
        with suppress(BadSignature):
            _signer(member, purpose).unsign(token, max_age)
            return member
    return None


def _signer(member: Member, purpose: str) -> TimestampSigner:
    return TimestampSigner(salt=f"{purpose}:{member.email}", sep=".")
