"""Web Push: RFC 8030, with the encryption of RFC 8291 and the signature of RFC 8292.

A subscription comes from a member, so its address must be a push service's.
"""

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from datetime import timedelta
from fnmatch import fnmatchcase
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date
from django.utils.translation import gettext as _

from fairtable.foundation.background.jobs import GiveUp, TryLater
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.site_address import public_url
from fairtable.notifications.mail_and_push.models import Device, PushKey

BROWSERS_SERVICES = (
    "fcm.googleapis.com",  # Chrome, and most browsers on Android
    "jmt[0-9][0-9].google.com",  # Chromium, and some builds of Chrome
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",  # Edge
)
# Far narrower than a URL, so that no library can read another host into it than this check does.
_ENDPOINT = re.compile(r"https://([a-z0-9.-]+(?::[0-9]{1,5})?)/[\w.~%!$&'()*+,;=:/?-]*", re.ASCII)
AUTH_BYTES = 16
POINT_BYTES = 65
TIMEOUT_SECONDS = 10
# How long the service keeps a message for a device that is switched off. Google's limit is 4 weeks.
KEPT_AT_LEAST, KEPT_AT_MOST = timedelta(days=1), timedelta(weeks=4)
# Apple asks that a token be signed no more than once an hour. Each is valid for twice this.
TOKEN_USED_FOR_SECONDS = 6 * 3600
ASKING_FOR_A_PAUSE = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)  # Windows says 406
# A signature has a date, so it is refused for as long as this machine's clock is wrong.
REFUSING_THE_SIGNATURE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
USUAL_PAUSE = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(days=1)


def host_of(endpoint: str) -> str | None:
    """With its port, if it names one. None for anything but a plain HTTPS address."""
    found = _ENDPOINT.fullmatch(endpoint)
    return found[1].removesuffix(":443") if found else None


def is_allowed(endpoint: str) -> bool:
    host = host_of(endpoint)
    patterns = (*BROWSERS_SERVICES, *settings.PUSH_HOSTS)
    return host is not None and any(fnmatchcase(host, pattern) for pattern in patterns)


def check_subscription(endpoint: str, p256dh: str, auth: str) -> None:
    host = host_of(endpoint) if len(endpoint) <= Device.LONGEST_ENDPOINT else None
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(p256dh, POINT_BYTES))
        _decoded(auth, AUTH_BYTES)
    except ValueError:
        host = None
    if host is None:
        message = _("This browser gave a push subscription that the site cannot use.")
        raise Refused("bad_subscription", message, HTTPStatus.BAD_REQUEST)
    if not is_allowed(endpoint):
        message = _(
            "This browser's push service, %(host)s, is not one that the site sends to."
            " Whoever runs the site can add it."
        )
        raise Refused("unknown_push_service", message % {"host": host}, HTTPStatus.BAD_REQUEST)


def public_key() -> str:
    """As a browser wants it when it subscribes."""
    form = (serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    point = _key_in(_site_pem()).public_key().public_bytes(*form)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send(device: Device, message: dict[str, object], of_use_for: timedelta = KEPT_AT_LEAST) -> None:
    """For a job: it raises `TryLater` or `GiveUp`, which name the host and not the secret path."""
    host = host_of(device.endpoint)
    if not is_allowed(device.endpoint):
        raise GiveUp(f"{host} is no longer in FAIRTABLE_PUSH_HOSTS.")
    kept_for = min(max(of_use_for, KEPT_AT_LEAST), KEPT_AT_MOST)
    try:
        status, retry_after = _post(device, json.dumps(message, ensure_ascii=False), kept_for)
    except OSError as error:  # the errors of `requests` are OSErrors too
        raise TryLater(f"The push service {host} is away: {type(error).__name__}") from None
    stored, reason = Device.objects.filter(pk=device.pk), f"The push service {host} said {status}."
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        stored.delete()
    elif status in ASKING_FOR_A_PAUSE:
        pause = _pause_asked(retry_after) or USUAL_PAUSE
        stored.update(paused_until=timezone.now() + pause)
        raise TryLater(reason, pause)
    elif status in REFUSING_THE_SIGNATURE or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise TryLater(reason, _pause_asked(retry_after))
    elif status >= HTTPStatus.MULTIPLE_CHOICES:
        raise GiveUp(reason)


def _post(device: Device, text: str, kept_for: timedelta) -> tuple[int, str]:
    """The answer's status, and its Retry-After."""
    # These are slow to import, and many processes never send a push.
    import requests
    from pywebpush import WebPusher

    class WithoutRedirects(requests.Session):
        def get_redirect_target(self, resp: requests.Response) -> None:
            return None

    signature = _signature(
        _site_pem(),
        service=f"https://{host_of(device.endpoint)}",
        site=f"https://{urlsplit(public_url()).hostname}",
        period=int(timezone.now().timestamp()) // TOKEN_USED_FOR_SECONDS,
    )
    subscription = {
        "endpoint": device.endpoint,
        "keys": {"p256dh": device.p256dh, "auth": device.auth},
    }
    with WithoutRedirects() as session:
        answer = WebPusher(subscription, session).send(
            text.encode(),
            signature | {"Urgency": "high"},  # or a sleeping phone may wait hours to show it
            ttl=int(kept_for.total_seconds()),
            timeout=TIMEOUT_SECONDS,
        )
    assert isinstance(answer, requests.Response)
    return answer.status_code, answer.headers.get("Retry-After", "")


@lru_cache(maxsize=64)
def _signature(pem: str, service: str, site: str, period: int) -> dict[str, str]:
    from py_vapid import Vapid

    claims = {"aud": service, "sub": site, "exp": (period + 2) * TOKEN_USED_FOR_SECONDS}
    # Its strict mode refuses a site whose host has no dot.
    return dict(Vapid(_key_in(pem), conf={"no-strict": True}).sign(claims))


def _pause_asked(retry_after: str) -> timedelta | None:
    """The header holds a number of seconds, or a date."""
    with suppress(ValueError):
        is_number = retry_after.strip().isdecimal()
        seconds = (
            float(retry_after)
            if is_number
            else parse_http_date(retry_after) - timezone.now().timestamp()
        )
        return timedelta(seconds=min(max(seconds, 1), LONGEST_PAUSE.total_seconds()))
    return None


def _site_pem() -> str:
    """Made the first time that it is needed."""
    stored, _is_new = PushKey.objects.get_or_create(pk=PushKey.ONLY_ID, defaults={"pem": _new_pem})
    return stored.pem


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    form = (serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8)
    return key.private_bytes(*form, serialization.NoEncryption()).decode()


def _key_in(pem: str) -> ec.EllipticCurvePrivateKey:
    key = serialization.load_pem_private_key(pem.encode(), password=None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def _decoded(text: str, size: int) -> bytes:
    found = re.fullmatch(r"([\w-]+)={0,2}", text, re.ASCII)
    decoded = urlsafe_b64decode(found[1] + "==") if found else b""
    if len(decoded) != size:
        raise ValueError(f"Not {size} bytes in base64url.")
    return decoded
