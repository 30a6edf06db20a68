"""Handing one message to a device's push service, and acting on the answer."""

import json
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.http import parse_http_date

from fairtable.foundation.background.jobs import GiveUp, TryLater
from fairtable.foundation.web.site_address import public_url
from fairtable.notifications.alerts.models import Device
from fairtable.notifications.alerts.push import hosts, keys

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


def send(device: Device, message: dict[str, object], of_use_for: timedelta = KEPT_AT_LEAST) -> None:
    """For a job: it raises `TryLater` or `GiveUp`, which name the host and not the secret path."""
    host = hosts.host_of(device.endpoint)
    if not hosts.is_allowed(device.endpoint):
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
        keys.site_pem(),
        service=f"https://{hosts.host_of(device.endpoint)}",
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
    return dict(Vapid(keys.key_in(pem), conf={"no-strict": True}).sign(claims))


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
