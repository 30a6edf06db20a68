"""Whether Redis works. While it does not, callers do without it instead of waiting for it."""

import asyncio
import logging
import math
import time
from typing import Any

from django.conf import settings

log = logging.getLogger(__name__)

ANSWER_SECONDS = 2
TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": ANSWER_SECONDS}
PROBE_EVERY_SECONDS = 1
LEFT_ALONE_SECONDS = 5  # longer than a probe and its timeout, so that a lasting fault has no gaps

_failed_at: dict[str, float] = {}  # by URL


def is_down() -> bool:
    """Whether it has just failed this process, by being gone, frozen, full or read-only."""
    return time.monotonic() - _failed_at.get(settings.REDIS_URL, -math.inf) < LEFT_ALONE_SECONDS


def note_failure(error: BaseException) -> None:
    _failed_at[settings.REDIS_URL] = time.monotonic()
    reason = str(error) or "it does not answer"
    log.warning("REDIS_URL cannot be used, and the site goes on without it: %s", reason)


async def keep_probing() -> None:
    """It writes, because a full Redis still answers a ping."""
    import redis.asyncio  # 7 MB, which a site without it is spared

    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, **TIMEOUTS)
    while True:
        try:
            await client.set("fairtable:probe", 1, ex=60)
        except (redis.RedisError, OSError) as error:
            note_failure(error)
        else:
            _failed_at.pop(settings.REDIS_URL, None)
        await asyncio.sleep(PROBE_EVERY_SECONDS)
