"""The site's real settings, but its static files are not compressed, which takes seconds."""

from fairtable.settings import *  # noqa: F403
from fairtable.settings import STORAGES

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
