"""Reads and checks what the operator set. A wrong value is named in one line."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import psutil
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
        usable = parts.scheme in schemes and parts.port != 0 and value.isprintable()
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
    is_host = re.fullmatch(r"[a-z0-9._:-]+", parts.hostname or "")
    if not is_host or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ImproperlyConfigured(f"{name} must have a host and no path: https://club.example.")
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


def one_of(name: str, default: str, *others: str) -> str:
    value = text(name).lower() or default
    if value not in (default, *others):
        choices = ", ".join((default, *others))
        raise ImproperlyConfigured(f"{name} must be one of {choices}, not {value!r}.")
    return value


def secret(name: str, shortest: int) -> str:
    value = text(name)
    if 0 < len(value) < shortest:
        raise ImproperlyConfigured(f"{name} must have at least {shortest} characters.")
    return value


def redis_url(name: str) -> str:
    value = url(name, "redis", "rediss")
    parts = urlsplit(value)
    if value and not (parts.hostname and re.fullmatch(r"/?[0-9]{0,5}", parts.path)):
        raise ImproperlyConfigured(f"{name} must look like redis://host:6379/0.")
    return value


def mail_sender(name: str) -> str:
    value = text(name)
    if value and not (value.isprintable() and re.fullmatch(r"[^@]+@[^@\s]+", value)):
        raise ImproperlyConfigured(f"{name} must be an email address, not {value!r}.")
    return value


def hosts(name: str) -> list[str]:
    found = text(name).lower().replace(",", " ").split()
    for host in found:
        if not re.fullmatch(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?", host):
            raise ImproperlyConfigured(
                f"{name} must list hosts such as push.example or *.push.example:8443, not {host!r}."
            )
    return [host.removesuffix(":443") for host in found]


def readable_file(name: str) -> str:
    value = text(name)
    if value and not (Path(value).is_file() and os.access(value, os.R_OK)):
        raise ImproperlyConfigured(f"{name} must be a file that the site can read, not {value!r}.")
    return value


#: `1` shows tracebacks and serves static files as they are edited. Never on a public site.
DEBUG = bool(whole_number("FAIRTABLE_DEBUG", 0, range(2)))
#: The data folder: the SQLite file, uploads, backups, the secret key and compressed static files.
#: Default: `./var`
DATA_DIR = Path(text("FAIRTABLE_DATA_DIR") or "var").expanduser().resolve()
#: `postgresql://NAME:PASSWORD@HOST:5432/DATABASE`. Default: SQLite in the data folder
DATABASE_URL = url("DATABASE_URL", "postgresql", "postgres", "sqlite")
#: `redis://HOST:6379/0`, or `rediss://` for TLS, with `?ssl_ca_certs=FILE` if the authority is your
#: own. Needed for more than one process, and then so is a worker. Two sites need different numbers.
REDIS_URL = redis_url("REDIS_URL")
#: `smtp+tls://NAME:PASSWORD@HOST:587`, or `smtp+ssl://` or `smtp://`. Without it the owner can set
#: a mail server on a page.
MAIL_URL = url("FAIRTABLE_MAIL_URL", "smtp", "smtp+tls", "smtp+ssl")
#: The sender of mail. With no name before the address, it has the club's. Default: `fairtable@` and
#: the site's host
MAIL_FROM = mail_sender("FAIRTABLE_MAIL_FROM")
#: How long a turn waits unseen before an [alert](operating.md#mail-and-push) goes out,
#: from 0 to 86,400
ALERT_DELAY_SECONDS = whole_number("FAIRTABLE_ALERT_DELAY_SECONDS", 300, range(86401))
#: Push services to allow beside the browsers' own, with commas between:
#: `push.example,*.push.example:8443`
PUSH_HOSTS = hosts("FAIRTABLE_PUSH_HOSTS")
#: The public address, with no path: `https://club.example`. Allowed hosts, socket origins and links
#: follow from it. With `https`, so do secure cookies and HSTS. Default: The address served
FAIRTABLE_URL = origin("FAIRTABLE_URL")
# No operator sets this one: `cli.py` passes on what `serve --domain` implies.
_OWN_HTTPS_URL = os.environ.get("FAIRTABLE_SERVED_AT", "").removesuffix(":443")
DOMAIN = urlsplit(_OWN_HTTPS_URL).hostname or ""
FAIRTABLE_URL = FAIRTABLE_URL or _OWN_HTTPS_URL
if DOMAIN and not re.fullmatch(rf"https://{re.escape(DOMAIN)}(:\d+)?", FAIRTABLE_URL):
    raise ImproperlyConfigured(f"FAIRTABLE_URL contradicts --domain {DOMAIN}. Leave it unset.")
#: The directory of the authority that gives [`serve --domain`](going-online.md) its certificate.
#: Default: Let's Encrypt's
ACME_URL = url("FAIRTABLE_ACME_URL", "https") or "https://acme-v02.api.letsencrypt.org/directory"
#: A PEM file to trust when calling that authority
ACME_CA = readable_file("FAIRTABLE_ACME_CA")
#: The least that a table's own clock may give for its start, a move and the overdraft
MIN_CLOCK_SECONDS = whole_number("FAIRTABLE_MIN_CLOCK_SECONDS", 30, range(1, 3601))
#: How long a computer player waits before moving, while a person watches in a browser
COMPUTER_PAUSE_MS = whole_number("FAIRTABLE_COMPUTER_PAUSE_MS", 650, range(1501))
_SPARE_CORES = (os.cpu_count() or 1) - 1  # one is left for the site itself
_ROOM_FOR = max(1, min(4, _SPARE_CORES, psutil.virtual_memory().total // (384 * 2**20)))
#: How many children each web process or worker may start for [strong players, hints and
#: reviews](computer-players.md#on-the-site), from 0 to 4. With 0, `strong` plays as `normal`, and
#: there are no hints or reviews. Default: One fewer than the cores, from 1 to 4, and at most one
#: for each 384 MB of memory
THINKING_PROCESSES = whole_number("FAIRTABLE_THINKING_PROCESSES", _ROOM_FOR, range(5))
#: How many [daily backups](backup.md) the site keeps in its data folder, up to 365. With 0 it makes
#: none, not even before an upgrade.
BACKUPS_KEPT = whole_number("FAIRTABLE_BACKUPS_KEPT", 7, range(366))
# Unless the site ends TLS itself, an https address means that a proxy stands in front.
_FEWEST_PROXIES = int(FAIRTABLE_URL.startswith("https://") and not DOMAIN)
#: How many proxies of your own stand in front. The client's address is read that many places from
#: the right of `X-Forwarded-For`. Default: `1` with an `https` address, where 0 is refused, and
#: otherwise `0`. With `--domain` it must be 0.
TRUSTED_PROXIES = whole_number("FAIRTABLE_PROXIES", _FEWEST_PROXIES, range(_FEWEST_PROXIES, 10))
if DOMAIN and TRUSTED_PROXIES:
    raise ImproperlyConfigured(
        "FAIRTABLE_PROXIES must be unset with --domain, or visitors could choose their own address."
    )
#: `info` adds a line for each request. `error` leaves out warnings.
LOG_LEVEL = one_of("FAIRTABLE_LOG_LEVEL", "warning", "info", "error").upper()
#: At least 16 characters. It opens [`/metrics`](operating.md#metrics).
METRICS_TOKEN = secret("FAIRTABLE_METRICS_TOKEN", 16)
