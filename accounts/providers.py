"""Signing in with Google, Discord or an OpenID Connect provider.

allauth speaks the protocols, and signs in a member whose account there is linked. Anyone else goes
back to the form that they came from, where their identity stands in for a password. So this is no
door of its own, and every rule of those forms holds. An email address never finds a member.
"""

from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

import requests
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount, SocialApp
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions import confirm_email, locked_unless_deleted
from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.site_address import is_loopback

# One of each, so that the address to register with a provider is known beforehand.
GOOGLE, DISCORD, OTHER = KEYS = ("google", "discord", "openid")
NAMES = {GOOGLE: "Google", DISCORD: "Discord"}
GOOGLES_ISSUER = "https://accounts.google.com"
DISCOVERY = "/.well-known/openid-configuration"
_NEEDED = ("issuer", "authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri")

# What a session remembers of a visit to a provider.
_IDENTITY, _CONFIRMED = "provider_identity", "provider_confirmed"
IDENTITY_KEPT = timedelta(minutes=30)
CONFIRMED_FOR = timedelta(minutes=10)


def all_saved() -> "QuerySet[SocialApp]":
    found: QuerySet[SocialApp] = SocialApp.objects.order_by("pk")
    return found


def turned_on() -> "QuerySet[SocialApp]":
    """One that is turned off has no secret. Its links stay, for when it is turned on again."""
    return all_saved().exclude(secret="")


def offered(key: str) -> SocialApp:
    if key in KEYS and (app := turned_on().filter(provider_id=key).first()):
        return app
    raise Refused("provider_off", _("This site does not offer that way of signing in."), 404)


def saved(key: str) -> SocialApp | None:
    return SocialApp.objects.filter(provider_id=key).first()


def links_of(member: Member) -> "QuerySet[SocialAccount]":
    found: QuerySet[SocialAccount] = SocialAccount.objects.filter(user=member).order_by("pk")
    return found


def ways_in(member: Member) -> "QuerySet[SocialApp]":
    return turned_on().filter(provider_id__in=links_of(member).values("provider"))


def is_only_way_in(member: Member) -> bool:
    return not member.has_usable_password() and links_of(member).exists()


def linked_to(key: str) -> QuerySet[Member]:
    return Member.objects.filter(pk__in=SocialAccount.objects.filter(provider=key).values("user"))


def export(member: Member) -> list[dict[str, Any]]:
    return [
        {
            "provider": link.provider,
            "id": link.uid,
            "linked_at": link.date_joined,
            "last_used_at": link.last_login,
            **link.extra_data,
        }
        for link in links_of(member)
    ]


@dataclass(frozen=True)
class Identity:
    """Who a provider says that someone is."""

    key: str
    provider_name: str
    uid: str
    label: str  # by which they know that account
    name: str  # to propose
    verified_email: str


def keep_identity(request: HttpRequest, identity: Identity, *, for_path: str) -> None:
    until = (timezone.now() + IDENTITY_KEPT).timestamp()
    request.session[_IDENTITY] = {"identity": asdict(identity), "path": for_path, "until": until}


def identity_for(request: HttpRequest) -> Identity | None:
    """Only on the page that asked for it: the next guest at this browser has another link."""
    kept = request.session.get(_IDENTITY)
    if kept and kept["path"] == request.path and timezone.now().timestamp() < kept["until"]:
        return Identity(**kept["identity"])
    return None


def forget_identity(request: HttpRequest) -> None:
    request.session.pop(_IDENTITY, None)


def note_confirmed(request: HttpRequest) -> None:
    request.session[_CONFIRMED] = timezone.now().timestamp()


def was_just_confirmed(request: HttpRequest) -> bool:
    confirmed_at: float = request.session.get(_CONFIRMED, 0)
    return (timezone.now() - CONFIRMED_FOR).timestamp() < confirmed_at


def link(member: Member, identity: Identity) -> None:
    offered(identity.key)  # it may have been turned off meanwhile
    words = {"provider": identity.provider_name}
    try:
        with transaction.atomic():
            locked_unless_deleted(member)
            if links_of(member).filter(provider=identity.key).exists():
                message = _("You have linked an account at %(provider)s already.")
                raise Refused("linked", message % words)
            SocialAccount.objects.create(
                user=member,
                provider=identity.key,
                uid=identity.uid,
                extra_data={"label": identity.label},
            )
    except IntegrityError:
        message = _("That account at %(provider)s is linked to another member.")
        raise Refused("linked_to_another", message % words) from None
    if member.email and member.email == identity.verified_email:
        confirm_email(member)


@transaction.atomic
def unlink(member: Member, key: str) -> None:
    has_password = locked_unless_deleted(member).has_usable_password()
    if not (has_password or ways_in(member).exclude(provider_id=key).exists()):
        raise Refused("only_way_in", _("This is your only way to sign in. Set a password first."))
    links_of(member).filter(provider=key).delete()


def turn_on(
    key: str, *, client_id: str, secret: str, name: str = "", issuer: str = "", unlink: bool = False
) -> None:
    """Only the provider that is neither Google nor Discord has a `name` and an `issuer`."""
    app = saved(key) or SocialApp(provider_id=key)
    app.provider = "discord" if key == DISCORD else "openid_connect"
    app.name, app.client_id, app.secret = NAMES.get(key, name), client_id, secret
    earlier_issuer = app.settings.get("issuer")
    if key == GOOGLE:
        app.settings = _openid(GOOGLES_ISSUER) | {"auth_params": {"prompt": "select_account"}}
    elif key != DISCORD:
        app.settings = _openid(issuer) | {"issuer": _discover(issuer)}
    with transaction.atomic():
        # Another provider may give a member's id to somebody else.
        if app.settings.get("issuer") != earlier_issuer and linked_to(key).exists():
            if not unlink:
                message = _("This is another provider than the one that members are linked to.")
                raise Refused("other_issuer", message)
            SocialAccount.objects.filter(provider=key).delete()
        app.save()


def turn_off(key: str) -> None:
    SocialApp.objects.filter(provider_id=key).update(secret="")


def _openid(issuer: str) -> dict[str, object]:
    return {"server_url": issuer.removesuffix(DISCOVERY) + DISCOVERY, "oauth_pkce_enabled": True}


def _discover(address: str) -> str:
    """Returns the provider's own name for itself. allauth trusts what comes over TLS."""
    not_private = Refused("not_https", _("A provider must use https://."))
    if not _is_private(address):
        raise not_private
    try:
        with get_adapter().get_requests_session() as http:
            described = http.get(_openid(address)["server_url"]).json()
        addresses = [str(described[name]) for name in _NEEDED]
        if not all(map(_is_private, addresses)):
            raise not_private
    except (ValueError, KeyError, TypeError):
        raise Refused("not_openid", _("No OpenID Connect provider is at that address.")) from None
    except requests.RequestException:
        raise Refused("unreachable", _("Nothing answers at that address.")) from None
    return addresses[0]


def _is_private(address: str) -> bool:
    return address.startswith("https://") or (
        address.startswith("http://") and is_loopback(address)
    )
