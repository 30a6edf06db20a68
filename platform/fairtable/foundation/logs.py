"""One JSON object a line, with no secret in it."""

import errno
import json
import logging
import re
from datetime import UTC, datetime

from django.db.utils import DatabaseError, InterfaceError, OperationalError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
HIDDEN = "[hidden]"
REPEAT_AFTER_SECONDS = 10
MOST_REMEMBERED = 1000

# Nothing here logs a secret on purpose. This is for what libraries and exceptions quote.
_PASSWORD_OR_KEY = re.compile(r"(?<=://)[^/\s]*(?=@)|(?<=/key/)[^/\s]+|(?<=[Bb]earer )\S+")
_LONG_WORD = re.compile(r"[\w-]{32,}", re.ASCII)
_NAME_IN_CODE = re.compile(r"[a-z_]+|[A-Z_]+|[A-Za-z]+")


def without_secrets(text: str) -> str:
    """Hide long random words, which may be tokens, session keys or the secrets of links."""
    return _LONG_WORD.sub(
        lambda word: word[0] if _NAME_IN_CODE.fullmatch(word[0]) else HIDDEN,
        _PASSWORD_OR_KEY.sub(HIDDEN, text),
    )


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": without_secrets(record.getMessage()),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = without_secrets(self.formatException(record.exc_info))
        return json.dumps(line, default=str)


def is_outage(error: BaseException | None) -> bool:
    """The database is away, or the disk is full."""
    is_full = isinstance(error, OSError) and error.errno in NO_ROOM
    return is_full or isinstance(error, OperationalError | InterfaceError)


def first_cause(error: BaseException) -> str:
    """In one line. Undoing a transaction that a full disk has ended raises errors of its own."""
    while is_outage(error.__context__) or isinstance(error.__context__, DatabaseError):
        error = error.__context__  # type: ignore[assignment]
    return str(error).partition("\n")[0]


class OutageIsOneLine(logging.Filter):
    """Django and Celery log a traceback for each try, though nothing is wrong with the code."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        lost_redis = type(error).__module__.startswith(("redis.", "kombu."))
        if record.name.startswith("celery.") and lost_redis:
            record.msg = "Celery lost REDIS_URL: %s"
        elif record.name == "django.request" and is_outage(error):
            record.msg = "A request could not use the database or the disk: %s"
        else:
            return True
        record.args, record.exc_info = (error,), None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
        return True


class NotTooOften(logging.Filter):
    """Drops a repeated line. During an outage, every job would log its failure twice a second."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        message = record.getMessage()
        if abs(record.created - self._said_at.get(message, 0)) < REPEAT_AFTER_SECONDS:
            return False
        if len(self._said_at) >= MOST_REMEMBERED:
            self._said_at.clear()
        self._said_at[message] = record.created
        return True
