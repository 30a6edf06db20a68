"""Reads and checks what the operator set. A wrong value is named in one line."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def whole_number(name: str, default: int, allowed: range) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) < 10 and int(value) in allowed):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}, not {value!r}."
        )
    return int(value)


def url(name: str, *schemes: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        usable = parts.scheme in schemes and parts.port != 0
    except ValueError:
        usable = False
    if value and not usable:
        # The value may hold a password, so it is not repeated.
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must be a valid URL that starts with {starts}.")
    return value


def origin(name: str) -> str:
    parts = urlsplit(url(name, "https", "http").lower())
    if not parts.scheme:
        return ""
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise ImproperlyConfigured(f"{name} must have a host and no path: https://club.example.")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


DEBUG = bool(whole_number("FAIRTABLE_DEBUG", 0, range(2)))
DATA_DIR = Path(text("FAIRTABLE_DATA_DIR") or "var").expanduser().resolve()
DATABASE_URL = url("DATABASE_URL", "postgresql", "postgres", "sqlite")
REDIS_URL = url("REDIS_URL", "redis", "rediss")
MAIL_URL = url("FAIRTABLE_MAIL_URL", "smtp", "smtp+tls", "smtp+ssl")
FAIRTABLE_URL = origin("FAIRTABLE_URL")
MIN_CLOCK_SECONDS = whole_number("FAIRTABLE_MIN_CLOCK_SECONDS", 30, range(1, 3601))
COMPUTER_PAUSE_MS = whole_number("FAIRTABLE_COMPUTER_PAUSE_MS", 650, range(1501))
TRUSTED_PROXIES = whole_number("FAIRTABLE_PROXIES", 0, range(10))
