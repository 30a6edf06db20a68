"""Tells one sending of a form from another, and keeps its answer for the same browser only.

The answer's key comes from the request, and is stored nowhere. So the database and its backups
cannot give away a cookie, a token or a one-use link that an answer holds.
"""

import json
import zlib
from base64 import b64decode, b64encode, urlsafe_b64encode
from dataclasses import dataclass
from hashlib import sha256

from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from fairtable.foundation.web.bad_requests import fault_in

FIELD = "once"


@dataclass(frozen=True)
class Sending:
    """Two requests have the same `secret` if they come from one page and say the same."""

    secret: bytes

    @property
    def digest(self) -> str:
        return sha256(self.secret).hexdigest()


def sending_of(request: HttpRequest) -> Sending | None:
    """None for a request that is acted on however often it comes, such as a program's."""
    if request.method != "POST" or request.path.startswith("/api/") or fault_in(request):
        return None
    # After an htmx request the page stays, and may rightly send the same chat line again.
    if "HX-Request" in request.headers or not request.POST.get(FIELD):
        return None
    # A live region gets a new CSRF token whenever it is refreshed, even between two clicks.
    fields = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    said = (request.get_full_path(), sorted(fields), _file_digests(request))
    return Sending(salted_hmac(__name__, ascii(said), algorithm="sha256").digest())


def _file_digests(request: HttpRequest) -> list[tuple[str, str]]:
    digests = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digests.append((name, sha256(upload.read()).hexdigest()))
            upload.seek(0)
    return digests


def encrypted(sending: Sending, request: HttpRequest, response: HttpResponse) -> str:
    set_now = {name: cookie.value for name, cookie in response.cookies.items()}
    answer = {
        # A browser may or may not have taken the first answer's cookies before the second click.
        "for": [_browser(request.COOKIES), _browser(request.COOKIES | set_now)],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [
            (name, cookie.value, dict(cookie)) for name, cookie in response.cookies.items()
        ],
        "content": b64encode(response.content).decode(),
    }
    return _cipher(sending).encrypt(zlib.compress(json.dumps(answer).encode())).decode()


def decrypted(sending: Sending, request: HttpRequest, stored: str) -> HttpResponse | None:
    """None for another browser, and for one that has signed out since."""
    answer = json.loads(zlib.decompress(_cipher(sending).decrypt(stored)))
    if _browser(request.COOKIES) not in answer["for"]:
        return None
    response = HttpResponse(
        b64decode(answer["content"]), status=answer["status"], headers=answer["headers"]
    )
    for name, value, attributes in answer["cookies"]:
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response


def _browser(cookies: dict[str, str]) -> list[str]:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return [cookies.get(name, "") for name in names]


def _cipher(sending: Sending) -> Fernet:
    return Fernet(urlsafe_b64encode(sending.secret))
