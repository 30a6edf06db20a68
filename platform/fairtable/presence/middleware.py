import logging

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from fairtable.presence import actions

log = logging.getLogger(__name__)


class ActivityMiddleware(MiddlewareMixin):
    """A form or an API call that changes something is an action. Reading is not."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "POST" and response.status_code < 400 and request.user.pk:
            try:
                actions.note_acting([request.user.pk])
            except DatabaseError as error:  # the request itself has succeeded, and must say so
                log.warning("Presence was not recorded: %s", error)
        return response
