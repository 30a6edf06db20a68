"""Who is calling the API, and whether they may."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from ninja.security.base import AuthBase
from ninja.utils import check_csrf

from accounts import guests
from accounts.credentials import credential_from, member_for
from accounts.models import Member
from accounts.permissions import (
    Audience,
    is_closed_to_visitors,
    let_guest_in,
    member_of,
    not_for_guests,
    require,
    require_entry,
)
from fairtable.foundation.refused import Refused


class TokenOrSession(AuthBase):
    openapi_type = "http"
    openapi_scheme = "bearer"

    def __init__(self, audience: Audience) -> None:
        super().__init__()
        self.audience = audience

    def __call__(self, request: HttpRequest) -> Member | AnonymousUser:
        credential = credential_from({"authorization": request.headers.get("Authorization", "")})
        arguments = request.resolver_match.kwargs if request.resolver_match else {}
        if credential:
            member = member_for(credential)
            if member is None:
                message = _("This token is wrong, or has been revoked.")
                raise Refused("bad_token", message, HTTPStatus.UNAUTHORIZED)
            # A suspended member may still read pages, to appeal. Their programs have no such need.
            require(member, Audience.MEMBER_OR_GUEST)
            table_id = guests.table_named_in(arguments)
            if member.is_guest and not guests.may_enter(member, table_id, by_token=True):
                raise not_for_guests()
        else:
            let_guest_in(request, self.audience, arguments)
            member = member_of(request)
            if member and check_csrf(request):
                message = _("This request could not be verified. Reload the page and try again.")
                raise Refused("csrf", message, HTTPStatus.FORBIDDEN)
        is_outsider = member is None or member.removed_at is not None
        is_public = self.audience.without_guests is Audience.ANYONE
        if is_public and is_outsider and is_closed_to_visitors(request, self.audience):
            require_entry(member)
        require(member, self.audience, request)
        request.user = member or AnonymousUser()
        return request.user


def api_open_to(audience: Audience) -> TokenOrSession:
    """The value for a route's `auth=`."""
    return TokenOrSession(audience)


def guarding_the_schema(view: Callable[..., Any]) -> Callable[..., Any]:
    """The schema is a plain view, which `auth=` does not reach."""

    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        try:
            if is_closed_to_visitors(request, Audience.ANYONE):
                api_open_to(Audience.ANYONE)(request)
        except Refused as refusal:
            return JsonResponse(refusal.as_json(), status=refusal.status)
        return view(request, **arguments)

    vars(guarded)["audience"] = Audience.ANYONE
    return guarded
