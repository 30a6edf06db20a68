"""What a member signs in with."""

import secrets
from http import HTTPStatus

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actions import links
from accounts.actions.changes import change, change_access, locked_unless_deleted, note_joining
from accounts.events import PasswordChanged
from accounts.models import Member, OneUseLink, Token, digest_of
from accounts.providers.queries import links_of
from fairtable.foundation.background import events
from fairtable.foundation.refused import Refused

# Limit: Tokens | {MAX_TOKENS}, with labels of {Token.MAX_LABEL_LENGTH} characters
MAX_TOKENS = 20
PREFIX = "ft_"  # lets people and secret scanners tell what a leaked string is


def set_password(member: Member, password: str | None, link: OneUseLink | None = None) -> None:
    """Shuts out whoever knew the old password: sessions, tokens and linked accounts end.

    A first password revokes nothing, so the token that `adduser` printed keeps working.
    None is for someone who joins through a provider.
    """
    hashed = make_password(password)
    with transaction.atomic():
        locked_unless_deleted(member)
        if link:
            links.spend(link)
        if member.has_usable_password():
            member.tokens.all().delete()
            links_of(member).delete()
            events.record(PasswordChanged(member.pk))
        member.links.all().delete()
        change_access(member, password=hashed)
        note_joining(member)


@transaction.atomic
def set_email(member: Member, email: str) -> None:
    stored, email = locked_unless_deleted(member), email.lower()
    # allauth keeps its own copy of an address, and would go on sending reset links there.
    EmailAddress.objects.filter(user=member).delete()
    is_confirmed = stored.is_email_confirmed and stored.email == email
    change(member, email=email, is_email_confirmed=is_confirmed)


def turn_off_two_factor(member: Member) -> None:
    Authenticator.objects.filter(user=member).delete()


def note_sign_out(member: Member) -> None:
    change_access(member)


@transaction.atomic
def create_token(member: Member, label: str) -> str:
    """The token itself, which cannot be shown again."""
    if not (0 < len(label) <= Token.MAX_LABEL_LENGTH and label.isprintable()):
        message = _("A token's label has 1 to %(most)d printable characters.")
        raise Refused(
            "bad_label", message % {"most": Token.MAX_LABEL_LENGTH}, HTTPStatus.UNPROCESSABLE_ENTITY
        )
    locked_unless_deleted(member)
    if member.tokens.count() >= MAX_TOKENS:
        message = _("You can have %(most)d tokens at most. Revoke one first.")
        raise Refused("too_many_tokens", message % {"most": MAX_TOKENS})
    secret = PREFIX + secrets.token_urlsafe(32)
    member.tokens.create(label=label, digest=digest_of(secret))
    note_joining(member)
    return secret


@transaction.atomic
def revoke_token(member: Member, token_id: int) -> None:
    deleted, _by_model = member.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise Refused("no_such_token", _("You have no such token."), HTTPStatus.NOT_FOUND)
    change_access(member)
