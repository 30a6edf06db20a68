"""The JSON API: every app's routes, and one shape for every refusal."""

from functools import cached_property
from http import HTTPStatus
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser

from accounts.api_access import guarding_the_schema
from accounts.permissions import Audience, open_to
from fairtable.foundation.refused import Refused, Unavailable


class JsonOrNothing(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        """Some clients send an empty form when they are given no body."""
        is_empty_form = request.content_type == "multipart/form-data" and not request.POST
        return {} if is_empty_form else super().parse_body(request)


class Api(NinjaAPI):
    @cached_property
    def _schema(self) -> OpenAPISchema:
        return super().get_openapi_schema()

    def get_openapi_schema(self, **_address: Any) -> OpenAPISchema:
        """Built once, as that is slow, and a visitor may ask for it."""
        return self._schema


api = Api(
    parser=JsonOrNothing(),
    title="Fairtable",
    version="1",
    docs_url=None,
    docs_decorator=guarding_the_schema,
    urls_namespace="api",
)
api.add_router("", "fairtable.lobby.api.router")
api.add_router("", "fairtable.play.api.router")
api.add_router("", "fairtable.play.turn_based.private_api.router")
api.add_router("", "fairtable.talk.chat.api.router")
api.add_router("", "fairtable.reviews.api.router")
api.add_router("", "fairtable.challenges.api.router")
api.add_router("", "fairtable.coach.api.router")
api.add_router("", "reputation.api.router")
api.add_router("", "fairtable.play_log.api.router")
api.add_router("", "fairtable.tournaments.api.router")
api.add_router("", "fairtable.meetings.api.router")
api.add_router("", "fairtable.talk.conversations.api.router")
api.add_router("", "fairtable.moderation.api.router")
api.add_router("", "fairtable.pages.api.router")


@api.exception_handler(Refused)
def refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return JsonResponse(refusal.as_json(), status=refusal.status)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (
        f"{'.'.join(map(str, fault['loc'][2:] or fault['loc'][-1:]))}: {fault['msg']}."
        for fault in error.errors
    )
    return refused(request, Refused("invalid", " ".join(faults), HTTPStatus.UNPROCESSABLE_ENTITY))


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return refused(request, Refused("bad_request", str(error), error.status_code))


@api.exception_handler(Http404)
def not_found(request: HttpRequest, error: Http404) -> HttpResponse:
    return refused(request, Refused("not_found", _("There is nothing here."), HTTPStatus.NOT_FOUND))


@api.exception_handler(OperationalError)
@api.exception_handler(InterfaceError)
def unavailable(request: HttpRequest, error: Exception) -> HttpResponse:
    return refused(request, Unavailable())


@csrf_exempt
@open_to(Audience.FRONT_DOOR)
def no_such_route(request: HttpRequest) -> HttpResponse:
    return not_found(request, Http404())
