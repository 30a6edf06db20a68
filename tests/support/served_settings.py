"""The settings of a server that a test starts: the real ones, less what only costs time."""

from fairtable.settings import *  # noqa: F403
from fairtable.settings import STORAGES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Compressing takes seconds. scripts/check_wheel.py serves a site that does it.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
QUIET_BEAT_MS = 0  # the test's own process starts games, and its time is the last heartbeat
