"""How often something may be done, counted across processes when there is a Redis."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from http import HTTPStatus

from django.conf import settings
from django.utils.functional import Promise
from limits import RateLimitItemPerSecond
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import MovingWindowRateLimiter

from fairtable.core import metrics
from fairtable.core.durations import in_words
from fairtable.core.refused import Refused

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    seconds: int
    refusal: str | Promise  # says %(most)s and %(period)s, so that each figure stands once

    def spend(self, who: object) -> None:
        """Count one use, or refuse it."""
        if not self._ask(MovingWindowRateLimiter.hit, who):
            raise self._refused()

    def note(self, who: object) -> None:
        """Count one use of something that is never refused itself."""
        self._ask(MovingWindowRateLimiter.hit, who)

    def require_unspent(self, who: object) -> None:
        if not self._ask(MovingWindowRateLimiter.test, who):
            raise self._refused()

    def _ask(self, question: Callable[..., bool], who: object) -> bool:
        use = (RateLimitItemPerSecond(self.most, self.seconds), self.name, str(who))
        try:
            return question(_limiter(settings.REDIS_URL), *use)
        except StorageError as error:
            # A lost Redis must neither close the site nor lift its limits.
            log.warning("Limits are counted in this process only: %s", error.storage_error)
            return question(_limiter(""), *use)

    def _refused(self) -> Refused:
        metrics.limits_met.labels(self.name).inc()
        figures = {"most": self.most, "period": in_words(timedelta(seconds=self.seconds))}
        return Refused("too_fast", str(self.refusal) % figures, HTTPStatus.TOO_MANY_REQUESTS)


def forget_all() -> None:
    _limiter(settings.REDIS_URL).storage.reset()


@cache
def _limiter(redis_url: str) -> MovingWindowRateLimiter:
    if not redis_url:
        return MovingWindowRateLimiter(storage_from_string("memory://"))
    return MovingWindowRateLimiter(
        storage_from_string(
            redis_url, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1
        )
    )
