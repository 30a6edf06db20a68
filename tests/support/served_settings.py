"""The settings of a server that a test starts: the real ones, with quick password hashes."""

from fairtable.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
