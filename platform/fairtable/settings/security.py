"""The secret key, and all that follows from the site's public address."""

import secrets
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from fairtable.foundation.whole_files import write_whole
from fairtable.settings.environment import DATA_DIR, DOMAIN, FAIRTABLE_URL

SHORTEST_SECRET_KEY = 32


def _stored_secret_key(path: Path) -> str:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists() or not path.stat().st_size:
                write_whole(path, secrets.token_urlsafe(48))
            key = path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"FAIRTABLE_DATA_DIR: cannot write to {path.parent}: {error.strerror}."
        ) from error
    if len(key) < SHORTEST_SECRET_KEY or "\0" in key or "\N{REPLACEMENT CHARACTER}" in key:
        raise ImproperlyConfigured(
            f"FAIRTABLE_DATA_DIR: {path} is damaged. Delete it, and a new key will be made. "
            "Members will have to sign in again."
        )
    return key


SECRET_KEY_FILE = DATA_DIR / "secret-key"
SECRET_KEY = _stored_secret_key(SECRET_KEY_FILE)

# Limit: A request's body | {DATA_UPLOAD_MAX_MEMORY_SIZE:bytes}
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024  # pictures may be larger: see foundation.web.request_sizes
DATA_UPLOAD_MAX_NUMBER_FILES = 2

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _host := urlsplit(FAIRTABLE_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [FAIRTABLE_URL]

if FAIRTABLE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SESSION_COOKIE_NAME = "__Host-sessionid"  # which a neighbouring subdomain cannot set
    SECURE_PROXY_SSL_HEADER = None if DOMAIN else ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(FAIRTABLE_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Browsers' preload lists are all but permanent. That is for the domain's owner to ask for.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

# The only script that a page holds itself, so that a table's socket opens while its files load.
SOCKET_SCRIPT = (
    "{const {path} = document.currentScript.dataset;"
    "tableSocket = {path, opened: new WebSocket(location.origin.replace('http', 'ws') + path)}}"
)
_SOCKET_SCRIPT_HASH = b64encode(sha256(SOCKET_SCRIPT.encode()).digest()).decode()

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF, f"'sha256-{_SOCKET_SCRIPT_HASH}'"],
        "img-src": [SELF, "data:"],
        # Boards and bars are placed with style attributes. Style sheets and scripts stay strict.
        "style-src-attr": ["'unsafe-inline'"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
