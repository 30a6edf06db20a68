"""The site's own address."""

from django.conf import settings

DEFAULT_URL = "http://127.0.0.1:8000"


def public_url(path: str = "") -> str:
    """A whole link, for mail and for commands. It never trusts a request's Host header."""
    return (settings.FAIRTABLE_URL or _last_served_url()) + path


def remember_served_url(url: str) -> None:
    """Lets commands in other processes print links that work."""
    (settings.DATA_DIR / "served-at").write_text(url)


def _last_served_url() -> str:
    try:
        return str((settings.DATA_DIR / "served-at").read_text()) or DEFAULT_URL
    except FileNotFoundError:
        return DEFAULT_URL
