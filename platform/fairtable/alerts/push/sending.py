"""Handing one message to a device's push service, and acting on the answer."""

import json
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.http import parse_http_date

from fairtable.alerts.models import Device
from fairtable.alerts.push import hosts, keys
from fairtable.background.jobs import GiveUp, TryLater
from fairtable.core.web.site_address import public_url

TIMEOUT_SECONDS = 10
KEPT_BY_THE_SERVICE = timedelta(days=1)  # for a device that is switched off
USUAL_PAUSE = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(days=1)


def send(device: Device, message: dict[str, object]) -> None:
    """For a job: it raises `TryLater` or `GiveUp`, which name the host and not the secret path."""
    host = hosts.host_of(device.endpoint)
    if not hosts.is_allowed(device.endpoint):
        raise GiveUp(f"{host} is no longer in FAIRTABLE_PUSH_HOSTS.")
    try:
        status, retry_after = _post(device, json.dumps(message, ensure_ascii=False))
    except OSError as error:  # the errors of `requests` are OSErrors too
        raise TryLater(f"The push service {host} is away: {type(error).__name__}") from None
    stored, reason = Device.objects.filter(pk=device.pk), f"The push service {host} said {status}."
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        stored.delete()
    elif status == HTTPStatus.TOO_MANY_REQUESTS:
        pause = _pause_asked(retry_after) or USUAL_PAUSE
        stored.update(paused_until=timezone.now() + pause)
        raise TryLater(reason, pause)
    elif status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        raise TryLater(reason, _pause_asked(retry_after))
    elif status >= HTTPStatus.MULTIPLE_CHOICES:
        raise GiveUp(reason)


def _post(device: Device, text: str) -> tuple[int, str]:
    """The answer's status, and its Retry-After."""
    # These are slow to import, and many processes never send a push.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPusher

    class WithoutRedirects(requests.Session):
        def get_redirect_target(self, resp: requests.Response) -> None:
            return None

    claims = {
        "aud": f"https://{hosts.host_of(device.endpoint)}",
        "sub": f"https://{urlsplit(public_url()).hostname}",
        "exp": int((timezone.now() + timedelta(hours=12)).timestamp()),
    }
    # Its strict mode refuses a site whose host has no dot.
    signature = Vapid(keys.site_key(), conf={"no-strict": True}).sign(claims)
    subscription = {
        "endpoint": device.endpoint,
        "keys": {"p256dh": device.p256dh, "auth": device.auth},
    }
    with WithoutRedirects() as session:
        answer = WebPusher(subscription, session).send(
            text.encode(),
            signature | {"Urgency": "high"},  # or a sleeping phone may wait hours to show it
            ttl=int(KEPT_BY_THE_SERVICE.total_seconds()),
            timeout=TIMEOUT_SECONDS,
        )
    assert isinstance(answer, requests.Response)
    return answer.status_code, answer.headers.get("Retry-After", "")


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
