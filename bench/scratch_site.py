"""A throwaway site for a benchmark: importing this sets Django up on an empty SQLite file."""

import atexit
import os
import shutil
import tempfile

import django
from django.core.management import call_command
from django.db import connection

_folder = tempfile.mkdtemp(prefix="fairtable-bench-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

# The variables of a real site must never steer a benchmark to its data.
for _name in [name for name in os.environ if name.startswith("FAIRTABLE_")]:
    del os.environ[_name]
os.environ.update(
    FAIRTABLE_DATA_DIR=_folder,
    DATABASE_URL="",
    REDIS_URL="",
    DJANGO_SETTINGS_MODULE="fairtable.settings",
)
django.setup()
connection.cursor().execute("PRAGMA synchronous=OFF")
call_command("migrate", verbosity=0)
