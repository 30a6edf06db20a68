"""Templates, static files, uploads and languages."""

from hashlib import sha256
from pathlib import Path

from django import conf
from django.conf.locale import LANG_INFO

from fairtable.foundation import catalogues
from fairtable.settings.environment import DATA_DIR, DEBUG
from games.tools.registry import FOLDERS

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the package; a checkout has them at its root.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent
# By the prefix of their addresses: the static files that games bring in their own packages.
GAMES_STATIC_FOLDERS = [
    (f"games/{key}", folder / "static/games" / key)
    for key, folder in FOLDERS.items()
    if (folder / "static/games" / key).is_dir()
]

LANGUAGES_FOLDER = DATA_DIR / "languages"
ADDED = catalogues.added_in(LANGUAGES_FOLDER)
COMPILED = DATA_DIR / "compiled-translations"  # at each start


def _fingerprint(folders: list[tuple[str, Path]]) -> str:
    digest = sha256(repr(ADDED.languages).encode())
    for prefix, folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                name = Path(prefix, path.relative_to(folder)).as_posix()
                digest.update(name.encode(errors="replace") + path.read_bytes())
    return digest.hexdigest()[:12]


TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates", *(folder / "templates" for folder in FOLDERS.values())],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "fairtable.foundation.sent_forms.tags",
                "fairtable.foundation.web.drawing",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.site_settings",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_SOURCES = _ASSETS / "static"
BUNDLES_FOLDER = STATIC_SOURCES / "built"
_UNBUNDLED = [(name, STATIC_SOURCES / name) for name in ("img", "vendor")]
_UNBUNDLED += GAMES_STATIC_FOLDERS
# A bundle has its source's address, and the first folder that has an address wins.
STATICFILES_DIRS = [STATIC_SOURCES if DEBUG else BUNDLES_FOLDER, *_UNBUNDLED]
STATICFILES_DIRS += [("translations", COMPILED / "browser")]
# One fingerprint in the folder's name lets browsers keep every file for good, and lets ES modules
# import each other by their plain relative names.
_SOURCES = [("", BUNDLES_FOLDER), ("translations", catalogues.SITES_OWN), *_UNBUNDLED]
_RELEASE = "live" if DEBUG else _fingerprint(_SOURCES)
STATIC_ROOT = DATA_DIR / "static" / _RELEASE
STATIC_URL = f"/static/{_RELEASE}/"
MEDIA_ROOT = DATA_DIR / "uploads"
MEDIA_URL = "/uploads/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}

LANGUAGE_CODE = "en"
_NAMES = {code: LANG_INFO[code]["name_local"] for code in ["en", "fr", "de", *ADDED.languages]}
LANGUAGES = [(code, name[0].upper() + name[1:]) for code, name in _NAMES.items()]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
# The first that has a message wins, so that no game changes a word of the site's or of Django's.
LOCALE_PATHS = [COMPILED / "site", Path(conf.__file__).with_name("locale"), COMPILED / "games"]
TIME_ZONE = "UTC"
USE_TZ = True
