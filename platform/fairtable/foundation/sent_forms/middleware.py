import logging
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from fairtable.foundation.sent_forms import actions
from fairtable.foundation.sent_forms.models import SentForm
from fairtable.foundation.sent_forms.sending import Sending, decrypted, encrypted, sending_of
from fairtable.foundation.web.redirects import came_from

log = logging.getLogger(__name__)


class SendOnceMiddleware:
    """Gives a form that comes again the answer that it had the first time, and does nothing.

    It stands before the middleware that sets cookies, since they are part of that answer.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        sending = sending_of(request)
        if sending is None:
            return self.get_response(request)
        if earlier := actions.claim(sending):
            vars(request)["sent_before"] = earlier
            return _first_answer(sending, request, earlier) or self.get_response(request)
        response = self.get_response(request)
        try:
            _remember(sending, request, response)
        except DatabaseError as error:  # the form itself has had its effect, and must say so
            log.warning("A form's answer was not recorded: %s", error)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        """Stands in for the view when the first answer can no longer be given."""
        earlier = vars(request).get("sent_before")
        if earlier is None:
            return None
        if earlier.is_answered:
            messages.info(request, _("You had already sent that form, so nothing more was done."))
        else:
            message = _("You had already sent that form. Check that it worked before trying again.")
            messages.warning(request, message)
        return redirect(came_from(request) or "home")


def _first_answer(sending: Sending, request: HttpRequest, earlier: SentForm) -> HttpResponse | None:
    if earlier.answer is None or earlier.sent_at + actions.ANSWER_KEPT < timezone.now():
        return None
    return decrypted(sending, request, earlier.answer)


def _remember(sending: Sending, request: HttpRequest, response: HttpResponseBase) -> None:
    if isinstance(response, HttpResponse) and (how_long := _remembered_for(request, response)):
        actions.record_answer(sending, encrypted(sending, request, response), how_long)
    else:
        actions.release(sending)


def _remembered_for(request: HttpRequest, response: HttpResponse) -> timedelta | None:
    """None for an error, a download, and a visitor's form that came back to be corrected."""
    if response.status_code >= 400 or "Content-Disposition" in response:
        return None
    if "Location" in response:
        return actions.ANSWER_KEPT
    # Reloading this page sends the form again, for as long as its tab stays open.
    return timedelta(seconds=settings.SESSION_COOKIE_AGE) if request.user.pk else None
