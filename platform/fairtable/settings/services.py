"""The database, Redis, mail and logs."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from fairtable.foundation import redis_health
from fairtable.settings.environment import (
    DATA_DIR,
    DATABASE_URL,
    FAIRTABLE_URL,
    LOG_LEVEL,
    MAIL_FROM,
    MAIL_URL,
    REDIS_URL,
)


def _database() -> dict[str, Any]:
    database: dict[str, Any] = (
        environ.Env.db_url_config(DATABASE_URL)
        if DATABASE_URL
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "fairtable.sqlite3")}
    )
    if database.get("NAME", "") in ("", ":memory:"):
        raise ImproperlyConfigured("DATABASE_URL must end in the name of a database.")
    options: dict[str, Any]
    if database["ENGINE"].endswith("sqlite3"):
        # SQLite has no row locks, so a transaction takes the one write lock when it begins.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        database["ENGINE"] = "fairtable.foundation.database.postgresql"
        options = {
            # The pool gives up reconnecting quickly. Our backend tries again at the next query.
            "pool": {"min_size": 2, "max_size": 24, "timeout": 10, "reconnect_timeout": 0.2},
            "connect_timeout": 5,
            # A server that vanishes must not hold a thread for long, before or after it has taken
            # the query.
            "tcp_user_timeout": 10_000,
            "keepalives_idle": 4,
            "keepalives_interval": 2,
            "keepalives_count": 3,
        }
    return {**database, "OPTIONS": options | database.get("OPTIONS", {})}


def _verifying(redis_url: str) -> str:
    """Celery accepts any certificate, unless the URL itself says otherwise."""
    parts = urlsplit(redis_url)
    if parts.scheme != "rediss":
        return redis_url
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query))
    return parts._replace(query=urlencode(options)).geturl()


DATABASES = {"default": _database()}
QUIET_BEAT_MS = 60_000  # between heartbeats, while no clock needs them: see play.moving.uptime

CELERY_BROKER_URL = _verifying(REDIS_URL) or "memory://"
CELERY_TASK_DEFAULT_QUEUE = "fairtable"
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CHANNEL_ERROR_RETRY = True  # or a worker that connects to a full Redis exits
CELERY_BROKER_TRANSPORT_OPTIONS = redis_health.TIMEOUTS.copy()
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

if REDIS_URL:
    CACHES: dict[str, Any] = {
        "default": {
            "BACKEND": "fairtable.foundation.limits.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": redis_health.TIMEOUTS,
        }
    }
else:
    # With Django's 300 entries, a few hundred strangers would flush the count of wrong passwords.
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }

if MAIL_URL:
    _mail = environ.Env.email_url_config(MAIL_URL)
    if not _mail["EMAIL_HOST"]:
        raise ImproperlyConfigured("FAIRTABLE_MAIL_URL must look like smtp+tls://host:587.")
    globals().update(_mail)
EMAIL_BACKEND = "fairtable.foundation.mail.jobs.BackgroundBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = MAIL_FROM or f"fairtable@{urlsplit(FAIRTABLE_URL).hostname or 'localhost'}"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "fairtable.foundation.logs.JsonLines"}},
    "filters": {
        "outages": {"()": "fairtable.foundation.logs.OutageIsOneLine"},
        "not_too_often": {"()": "fairtable.foundation.logs.NotTooOften"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "json",
            "filters": ["outages", "not_too_often"],
        }
    },
    "root": {"handlers": ["console"], "level": "ERROR" if LOG_LEVEL == "ERROR" else "WARNING"},
    "loggers": {
        "fairtable": {"level": LOG_LEVEL},
        "django": {"handlers": [], "level": "ERROR"},
        # A scanner's wrong Host header is answered with 400, and is no fault of the site's.
        "django.security": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
