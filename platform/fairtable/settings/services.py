"""The database, Redis, mail and logs."""

from typing import Any
from urllib.parse import urlsplit

import environ

from fairtable.settings.environment import (
    DATA_DIR,
    DATABASE_URL,
    FAIRTABLE_URL,
    MAIL_URL,
    REDIS_URL,
    text,
)


def _database() -> dict[str, Any]:
    database: dict[str, Any] = (
        environ.Env.db_url_config(DATABASE_URL)
        if DATABASE_URL
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "fairtable.sqlite3")}
    )
    if database["ENGINE"].endswith("sqlite3"):
        # SQLite has no row locks, so a transaction takes the one write lock when it begins.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        database["CONN_HEALTH_CHECKS"] = True
        options = {"pool": {"min_size": 2, "max_size": 20, "timeout": 10}, "connect_timeout": 5}
    return {**database, "OPTIONS": options | database.get("OPTIONS", {})}


DATABASES = {"default": _database()}

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

if REDIS_URL:
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    }

if MAIL_URL:
    globals().update(environ.Env.email_url_config(MAIL_URL))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    text("FAIRTABLE_MAIL_FROM") or f"fairtable@{urlsplit(FAIRTABLE_URL).hostname or 'localhost'}"
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
