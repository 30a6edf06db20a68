"""The real settings, with a clock that the drill can step, its traps and its back door."""

import os
from pathlib import Path

from django.apps import AppConfig

from bench.drill.stepped_clock import SteppedClock
from fairtable.settings import *  # noqa: F403
from fairtable.settings import INSTALLED_APPS, STORAGES

_folder = Path(os.environ["DRILL_FOLDER"])
SteppedClock(_folder / "clock").rule_this_process()


class Drilled(AppConfig):
    name = "bench.drill"

    def ready(self) -> None:
        from bench.drill import breaking
        from bench.drill.traps import Traps

        Traps(_folder).watch_this_process()
        if os.environ["DRILL_BROKEN"]:
            breaking.plant_bugs()


INSTALLED_APPS = [*INSTALLED_APPS, "bench.drill.settings.Drilled"]
ROOT_URLCONF = "bench.drill.back_door"

# No player here loads a page, so the start need not wait for static files to be compressed.
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
