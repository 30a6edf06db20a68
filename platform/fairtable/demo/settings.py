"""The site's own settings, in a new folder that goes when the demo ends."""

import atexit
import os
import tempfile
from pathlib import Path

from fairtable.demo.cleaning_up import delete_folder

# A real site's variables name its database, its Redis, its folder and its mail server.
for _name in list(os.environ):
    if _name.startswith("FAIRTABLE_") or _name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[_name]
DEMO_FOLDER = os.environ["FAIRTABLE_DATA_DIR"] = tempfile.mkdtemp(prefix="fairtable-demo-")
atexit.register(delete_folder, Path(DEMO_FOLDER))

from fairtable.settings import *  # noqa: E402, F403
from fairtable.settings import DATABASES, STORAGES  # noqa: E402

# Nothing here is kept, so nothing waits for the disk or for compression.
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

# Cookies ignore the port: signing in here must not sign anyone out of a site on the same host.
SESSION_COOKIE_NAME = "demo_sessionid"
CSRF_COOKIE_NAME = "demo_csrftoken"
