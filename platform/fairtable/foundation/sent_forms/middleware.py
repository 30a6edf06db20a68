"""Tells one sending of a form from another, and keeps its answer for the same browser only.

The answer's key comes from the request, and is stored nowhere. So the database and its backups
cannot give away a cookie, a token or a one-use link that an answer holds.
"""

import json
import logging
import time
import zlib
from base64 import b64decode, b64encode, urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib import messages
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from fairtable.foundation.limits.concurrent_use import SlowQueue
from fairtable.foundation.sent_forms.models import SentForm
from fairtable.foundation.web.bad_requests import fault_in
from fairtable.foundation.web.navigation import came_from

log = logging.getLogger(__name__)

FIELD = "once"
ANSWER_KEPT = timedelta(minutes=10)
LONGEST_WAIT = timedelta(seconds=30)
POLL_SECONDS = 0.05
SECOND_CLICKS = SlowQueue("second_clicks", at_once=6)
_SALT = "fairtable.foundation.sent_forms.sending"  # the stored digests depend on it


class SendOnceMiddleware:
    """Gives a form that comes again the answer that it had the first time, and does nothing.

    It stands before the middleware that sets cookies, since they are part of that answer.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not _is_acted_on_once(request):
            return self.get_response(request)
        sending = Sending(request)
        if earlier := sending.claim():
            vars(request)["sent_before"] = earlier
            return sending.answer_kept_in(earlier) or self.get_response(request)
        response = self.get_response(request)
        try:
            sending.record(response)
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


def _is_acted_on_once(request: HttpRequest) -> bool:
    """Others, such as a program's, are acted on however often they come."""
    if request.method != "POST" or request.path.startswith("/api/") or fault_in(request):
        return False
    # After an htmx request the page stays, and may rightly send the same chat line again.
    return "HX-Request" not in request.headers and bool(request.POST.get(FIELD))


class Sending:
    """Two requests have one row and one key if they come from one page and say the same."""

    def __init__(self, request: HttpRequest) -> None:
        # A live region gets a new CSRF token whenever it is refreshed, even between two clicks.
        fields = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
        said = (request.get_full_path(), sorted(fields), _file_digests(request))
        secret = salted_hmac(_SALT, ascii(said), algorithm="sha256").digest()
        self._request, self._digest = request, sha256(secret).hexdigest()
        self._row = SentForm.objects.filter(pk=self._digest)
        self._cipher = Fernet(urlsafe_b64encode(secret))

    def claim(self) -> SentForm | None:
        """None if the caller is to act on the form. Otherwise the earlier sending, once it ends.

        The row is not yet answered if its process died, or took longer than anyone would wait.
        """
        if self._is_first():
            return None
        give_up_at = time.monotonic() + LONGEST_WAIT.total_seconds()
        with SECOND_CLICKS.turn():
            while (earlier := self._row.first()) or not self._is_first():  # it may be released
                if earlier and (_has_ended(earlier) or time.monotonic() > give_up_at):
                    return earlier
                time.sleep(POLL_SECONDS)
        return None

    def _is_first(self) -> bool:
        now = timezone.now()
        try:
            with transaction.atomic():
                SentForm.objects.create(pk=self._digest, sent_at=now, expires_at=now + ANSWER_KEPT)
        except IntegrityError:
            return False
        return True

    def record(self, response: HttpResponseBase) -> None:
        if not isinstance(response, HttpResponse) or not (span := self._remembered_for(response)):
            self._row.delete()  # the form did nothing, so it may be sent again
            return
        now, answer, forms = timezone.now(), self._encrypted(response), SentForm.objects
        with transaction.atomic():
            self._row.update(is_answered=True, answer=answer, expires_at=now + span)
            forms.filter(expires_at__lt=now).delete()
            forms.filter(answer__isnull=False, sent_at__lt=now - ANSWER_KEPT).update(answer=None)

    def _remembered_for(self, response: HttpResponse) -> timedelta | None:
        """None for an error, a download, and a visitor's form that came back to be corrected."""
        if response.status_code >= 400 or "Content-Disposition" in response:
            return None
        if "Location" in response:
            return ANSWER_KEPT
        # Reloading this page sends the form again, for as long as its tab stays open.
        return timedelta(seconds=settings.SESSION_COOKIE_AGE) if self._request.user.pk else None

    def _encrypted(self, response: HttpResponse) -> str:
        had, cookies = self._request.COOKIES, response.cookies.items()
        set_now = {name: cookie.value for name, cookie in cookies}
        answer = {
            # A browser may or may not have taken the first answer's cookies by the second click.
            "for": [_browser(had), _browser(had | set_now)],
            "status": response.status_code,
            "headers": dict(response.headers),
            "cookies": [(name, cookie.value, dict(cookie)) for name, cookie in cookies],
            "content": b64encode(response.content).decode(),
        }
        return self._cipher.encrypt(zlib.compress(json.dumps(answer).encode())).decode()

    def answer_kept_in(self, earlier: SentForm) -> HttpResponse | None:
        """None once it is old, for another browser, and for one that has signed out since."""
        if earlier.answer is None or earlier.sent_at + ANSWER_KEPT < timezone.now():
            return None
        answer = json.loads(zlib.decompress(self._cipher.decrypt(earlier.answer)))
        if _browser(self._request.COOKIES) not in answer["for"]:
            return None
        response = HttpResponse(
            b64decode(answer["content"]), status=answer["status"], headers=answer["headers"]
        )
        for name, value, attributes in answer["cookies"]:
            response.cookies[name] = value
            response.cookies[name].update(attributes)
        return response


def _has_ended(earlier: SentForm) -> bool:
    return earlier.is_answered or earlier.sent_at + LONGEST_WAIT < timezone.now()


def _file_digests(request: HttpRequest) -> list[tuple[str, str]]:
    digests = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digests.append((name, sha256(upload.read()).hexdigest()))
            upload.seek(0)
    return digests


def _browser(cookies: dict[str, str]) -> list[str]:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return [cookies.get(name, "") for name in names]
