"""Who may use a route. Every page and API route states its audience."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar, cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts import guests, queries
from accounts.models import Member
from fairtable.foundation.refused import Refused

View = TypeVar("View", bound=Callable[..., Any])


class Audience(Enum):
    """Only those that say so let a guest in, and only to their own table: see `guests`."""

    FRONT_DOOR = "front_door"  # signing in, and what tells nothing of members or their games
    SECRET_HOLDER = "secret_holder"  # the route itself checks a secret that the request carries
    ANYONE_OR_GUEST = "anyone_or_guest"
    ANYONE = "anyone"  # but no visitor, while the site is for members only
    SIGNED_IN_OR_GUEST = "signed_in_or_guest"
    SIGNED_IN = "signed_in"  # even while suspended or removed, to read why and to appeal
    MEMBER_OR_GUEST = "member_or_guest"
    MEMBER = "member"  # in good standing
    MODERATOR = "moderator"
    OWNER = "owner"

    @property
    def includes_guests(self) -> bool:
        return self in _WITHOUT_GUESTS

    @property
    def without_guests(self) -> "Audience":
        return _WITHOUT_GUESTS.get(self, self)


_WITHOUT_GUESTS = {
    Audience.ANYONE_OR_GUEST: Audience.ANYONE,
    Audience.SIGNED_IN_OR_GUEST: Audience.SIGNED_IN,
    Audience.MEMBER_OR_GUEST: Audience.MEMBER,
}
ALWAYS_OPEN = (Audience.FRONT_DOOR, Audience.SECRET_HOLDER)


class MemberRequest(HttpRequest):
    user: Member


def member_of(request: HttpRequest) -> Member | None:
    """None for a visitor. A guest is one, except on a route that has let them in."""
    return request.user if isinstance(request.user, Member) else None


def require(member: Member | None, audience: Audience, request: HttpRequest | None = None) -> None:
    """For ANYONE it checks nothing: `require_entry` does, when a request or a socket arrives."""
    if audience in ALWAYS_OPEN:
        return
    if not audience.includes_guests and isinstance(member, Member) and member.is_guest:
        raise not_for_guests()
    audience = audience.without_guests
    if audience is Audience.ANYONE:
        return
    if member is None or not member.is_authenticated:
        raise Refused("signed_out", _("Sign in to do this."), HTTPStatus.UNAUTHORIZED)
    if audience is Audience.SIGNED_IN:
        return
    if member.removed_at:
        raise _forbidden("removed", _("Your account has been removed."))
    if member.is_suspended:
        raise _forbidden("suspended", _("You cannot do this while your account is suspended."))
    if audience is Audience.OWNER and not member.is_owner:
        raise _forbidden("owner_only", _("Only the site's owner can do this."))
    if audience is Audience.MODERATOR:
        _require_moderator(member, request)


def require_entry(member: Member | None) -> None:
    """To a site for members only. A suspended member may still read it; a removed one may not."""
    is_removed = member is not None and member.removed_at is not None
    require(member, Audience.MEMBER if is_removed else Audience.SIGNED_IN_OR_GUEST)


def require_right_to_write(member: Member) -> None:
    """For anything that others read. A socket's copy of a member may be older than a sanction."""
    require_unsanctioned(queries.with_id(member.pk)[0])


def require_unsanctioned(member: Member) -> None:
    require(None if member.deleted_at else member, Audience.MEMBER_OR_GUEST)
    if member.is_muted and member.muted_until:
        message = _(
            "A moderator has muted you. You can write again in %(time)s. "
            "Your notifications say why, and how to appeal."
        )
        if member.is_guest:
            message = _("A moderator has muted you. You can write again in %(time)s.")
        raise _forbidden("muted", message % {"time": timeuntil(member.muted_until)})


def not_for_guests() -> Refused:
    return _forbidden("guest", _("This is for members. A guest can only play at their own table."))


def let_guest_in(request: HttpRequest, audience: Audience, arguments: Mapping[str, Any]) -> None:
    """Makes the browser's guest the request's user, if this route is for them."""
    table_id = guests.table_named_in(arguments)
    # What any visitor may see, and is no table's, is not worth the queries.
    if audience.includes_guests and (table_id or is_closed_to_visitors(request, audience)):
        guest = guests.guest_of(request)
        if guest and guests.may_enter(guest, table_id, by_token=False):
            request.user = guest


def is_closed_to_visitors(request: HttpRequest, audience: Audience) -> bool:
    if audience.without_guests is Audience.ANYONE:
        return queries.site_settings_for(request).members_only
    return audience not in ALWAYS_OPEN


def open_to(audience: Audience) -> Callable[[View], View]:
    """Guards a page. A visitor is sent to sign in, and comes back afterwards."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            let_guest_in(request, audience, kwargs)
            if is_closed_to_visitors(request, audience):  # finding out who it is costs queries
                if not request.user.is_authenticated:
                    return to_sign_in(request)
                if audience.without_guests is Audience.ANYONE:
                    require_entry(member_of(request))
                require(member_of(request), audience, request)
            return view(request, *args, **kwargs)

        vars(guarded)["audience"] = audience
        return cast(View, guarded)

    return guard


def to_sign_in(request: HttpRequest) -> HttpResponse:
    """A guest is first told what they can see, and shown the way back to their table."""
    from_htmx = "HX-Request" in request.headers
    # Signing in ends in a GET of a whole page, which a form's or a fragment's address is not.
    is_page = request.method in ("GET", "HEAD") and not from_htmx
    back = request.get_full_path() if is_page else request.headers.get("Referer", "/")
    door = "guest_home" if guests.guest_of(request) else "account_login"
    response = redirect_to_login(back, reverse(door))
    if from_htmx:
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED, headers={"HX-Redirect": response.url})
    return response


def _require_moderator(member: Member, request: HttpRequest | None) -> None:
    if not member.can_moderate:
        raise _forbidden("moderators_only", _("Only a moderator can do this."))
    site = queries.site_settings_for(request) if request else queries.site_settings()
    if site.moderators_need_two_factor and not queries.has_two_factor(member):
        message = _("Moderators here must use two-factor sign-in. Turn it on in your settings.")
        raise _forbidden("two_factor_needed", message)


def _forbidden(code: str, message: str) -> Refused:
    return Refused(code, message, HTTPStatus.FORBIDDEN)
