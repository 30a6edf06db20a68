"""How often something may be done, counted across processes when there is a Redis."""

import logging
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus

from django.conf import settings
from django.utils.functional import Promise
from limits import RateLimitItemPerSecond
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import MovingWindowRateLimiter

from fairtable.core.refused import Refused

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    seconds: int
    refusal: str | Promise

    def spend(self, who: object) -> None:
        """Count one use, or refuse it."""
        item = RateLimitItemPerSecond(self.most, self.seconds)
        try:
            allowed = _limiter().hit(item, self.name, str(who))
        except StorageError as error:
            # A lost Redis must not close the site.
            log.warning("The %s limit was not counted: %s", self.name, error.storage_error)
            return
        if not allowed:
            raise Refused("too_fast", self.refusal, HTTPStatus.TOO_MANY_REQUESTS)


def forget_all() -> None:
    _limiter().storage.reset()


@cache
def _limiter() -> MovingWindowRateLimiter:
    if not settings.REDIS_URL:
        return MovingWindowRateLimiter(storage_from_string("memory://"))
    return MovingWindowRateLimiter(
        storage_from_string(
            settings.REDIS_URL, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1
        )
    )
