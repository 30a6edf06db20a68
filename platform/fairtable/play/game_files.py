"""A game's static files and templates. Each is optional, so each has something to stand in."""

import logging
from typing import Any

from django.template import TemplateDoesNotExist
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.tools.registry import FOLDERS

log = logging.getLogger(__name__)


def scripts(key: str) -> list[str]:
    found = (FOLDERS[key] / f"static/games/{key}").glob("*.js") if key in FOLDERS else ()
    return sorted(path.name for path in found)


def has_static(key: str, name: str) -> bool:
    return key in FOLDERS and (FOLDERS[key] / f"static/games/{key}/{name}").is_file()


def rendered(key: str, name: str, context: dict[str, Any] | None = None) -> SafeString | None:
    """One of the game's templates. A fault in it costs the page only that part."""
    try:
        return render_to_string(f"games/{key}/{name}", context)
    except TemplateDoesNotExist:
        return None
    except Exception:
        log.exception("The template %s of the game %s failed", name, key)
        return None
