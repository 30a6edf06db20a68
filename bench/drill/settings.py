"""The real settings, on a clock that the drill can step."""

import os
from pathlib import Path

from bench.drill.stepped_clock import SteppedClock
from fairtable.settings import *  # noqa: F403
from fairtable.settings import INSTALLED_APPS, STORAGES

SteppedClock(Path(os.environ["DRILL_CLOCK"])).rule_this_process()

# No player here loads a page, so the start need not wait for static files to be compressed.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}

if os.environ["DRILL_BROKEN"]:
    INSTALLED_APPS = [*INSTALLED_APPS, "bench.drill.breaking.Breaking"]
