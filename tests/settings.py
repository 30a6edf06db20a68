"""The site's own settings, in a scratch folder, on the database that the tests were given."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="fairtable-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

# The variables of a real site must never steer the tests to its data.
for _name in [name for name in os.environ if name.startswith("FAIRTABLE_")] + ["REDIS_URL"]:
    os.environ.pop(_name, None)
os.environ["FAIRTABLE_DATA_DIR"] = _scratch
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
# The tests start many servers, and each would otherwise compile Django again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Playwright keeps an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from fairtable.settings import *  # noqa: E402, F403
from fairtable.settings import DATABASES, STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir(parents=True)  # the first server fills it

# Named, and on disk, so that a server started by a test can share it.
if os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": f"test_fairtable_{os.getpid()}"}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/tests.sqlite3"}

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
