"""A game's static files and templates. Each is optional, so each has something to stand in."""

import logging
from pathlib import Path
from typing import Any

from django.conf import settings
from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.registry import FOLDERS

log = logging.getLogger(__name__)


def static_folder(key: str) -> Path:
    """In the game's package, or else among the site's own static files."""
    own = FOLDERS[key] / "static/games" / key if key in FOLDERS else None
    return own if own and own.is_dir() else Path(str(settings.STATICFILES_DIRS[0]), "games", key)


def has_static(key: str, name: str) -> bool:
    return Path(f"{static_folder(key)}/{name}").is_file()  # pathlib refuses a SafeString


def rendered(key: str, name: str, context: dict[str, Any] | None = None) -> SafeString | None:
    """One of the game's templates. A fault in it costs the page only that part."""
    try:
        return render_to_string(f"games/{key}/{name}", context)
    except TemplateDoesNotExist:
        return None
    except Exception:
        log.exception("The template %s of the game %s failed", name, key)
        return None
