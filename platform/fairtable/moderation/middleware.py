import secrets
from datetime import timedelta
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import member_of
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.client_address import client_address
from fairtable.moderation.address_filter import address_filter
from fairtable.moderation.views.addresses import explanation

DEVICE_COOKIE = "device"
DEVICE_COOKIE_LASTS = timedelta(days=365)


class AddressFilterMiddleware(MiddlewareMixin):
    """Keeps blacklisted addresses out, and notes where members come from. It makes no query."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not address_filter.blocks(client_address(request)) or request.path == reverse("blocked"):
            return None
        if not request.path.startswith("/api/"):
            return explanation(request)
        message = _("Your address is blacklisted. Open %(page)s to read why, and to appeal.")
        refusal = Refused("blacklisted", message % {"page": reverse("blocked")})
        return JsonResponse(refusal.as_json(), status=HTTPStatus.FORBIDDEN)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Asking who it is costs a query, unless the view has asked already.
        is_known = request.session.accessed or type(request.user) is Member
        if is_known and response.status_code < 500 and (member := member_of(request)):
            address_filter.note(member.pk, client_address(request))
            if "Authorization" not in request.headers:
                _note_device(member.pk, request, response)
        return response


def _note_device(member_id: int, request: HttpRequest, response: HttpResponse) -> None:
    if device := request.get_signed_cookie(DEVICE_COOKIE, default=None):
        address_filter.note(member_id, device, is_device=True)
    else:
        response.set_signed_cookie(
            DEVICE_COOKIE,
            secrets.token_hex(16),
            max_age=DEVICE_COOKIE_LASTS,
            httponly=True,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )
