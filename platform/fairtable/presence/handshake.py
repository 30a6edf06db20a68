"""Who is opening a socket."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from accounts import guests
from accounts.credentials import Credential, credential_from, members_for
from accounts.models import Member
from accounts.permissions import Audience, not_for_guests, require_entry
from accounts.queries import is_members_only
from fairtable.foundation.concurrency import database_threads
from fairtable.foundation.concurrency.database_threads import SharedRead
from fairtable.foundation.refused import Refused
from fairtable.foundation.translations import if_spoken
from fairtable.foundation.web.client_address import address_of_connection


@dataclass(frozen=True, slots=True)
class Caller:
    member: Member | None
    credential: Credential | None
    address: str
    language: str
    in_browser: bool
    table_id: str | None = None  # that the socket's address names


_members = SharedRead(members_for)
_members_only: SharedRead[None, bool] = SharedRead(lambda _nothing: {None: is_members_only()})


async def identify(scope: dict[str, Any], audience: Audience) -> Caller:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    credential = credential_from(headers)
    member = await member_in_good_standing(credential)
    has_token = bool(credential and credential.is_token)
    if has_token and member is None:
        raise Refused("bad_token", "The token is not valid.", HTTPStatus.UNAUTHORIZED)
    # A browser adds its cookie by itself, for whichever site's script asks. It never adds a token.
    if not has_token and (credential or "origin" in headers) and not _from_this_site(headers):
        raise Refused("bad_origin", "The page is not from this site.", HTTPStatus.FORBIDDEN)
    table_id = guests.table_named_in(scope["url_route"]["kwargs"])
    is_guest = member is not None and member.is_guest
    if is_guest and not (
        audience.includes_guests and await is_welcome(member, credential, table_id)
    ):
        if has_token:
            raise not_for_guests()
        member = None  # as on pages, where they are a visitor
    if member is None and await is_closed_to_visitors():
        require_entry(None)
    return Caller(
        member=member,
        credential=credential if member else None,
        address=address_of_connection(scope),
        language=_language(member, headers),
        in_browser="origin" in headers and not has_token,
        table_id=table_id,
    )


async def is_welcome(
    member: Member | None, credential: Credential | None, table_id: str | None
) -> bool:
    if member is None or not member.is_guest:
        return member is not None
    by_token = bool(credential and credential.is_token)
    return await database_threads.for_messages.run(
        lambda: guests.may_enter(member, table_id, by_token=by_token)
    )


async def member_in_good_standing(credential: Credential | None) -> Member | None:
    """A suspended member's browser may still watch, as any visitor may."""
    member = await _members.get(credential) if credential else None
    return None if member is None or member.is_suspended else member


async def is_closed_to_visitors() -> bool:
    return bool(await _members_only.get(None))


def _from_this_site(headers: dict[str, str]) -> bool:
    origin, host = headers.get("origin"), headers.get("host", "")
    if settings.FAIRTABLE_URL and origin == settings.FAIRTABLE_URL:
        return True
    if settings.FAIRTABLE_URL.startswith("https://"):
        return False
    domain, _port = split_domain_port(host)
    return origin == f"http://{host}" and validate_host(domain, settings.ALLOWED_HOSTS)


def _language(member: Member | None, headers: dict[str, str]) -> str:
    if member and if_spoken(member.language):
        return member.language
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)
