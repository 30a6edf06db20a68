import logging
import os
import time
import warnings
from typing import Any

from celery import signals
from celery.exceptions import CPendingDeprecationWarning
from celery.worker.consumer import Consumer
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from fairtable.foundation.background import running
from fairtable.foundation.background.running import Dispatcher
from fairtable.foundation.concurrency.loops import repeat_in_thread
from fairtable.foundation.database import sqlite_checkpoints
from fairtable.hosting import startup
from fairtable.wiring import schedule, waking
from fairtable.wiring.celery import app, ask_workers

THREADS = sum(running.THREADS.values()) + 1  # one is free to find that a queue has enough
RECONNECT_AFTER_SECONDS = 1


class PausingConsumer(Consumer):
    def on_close(self) -> None:
        """A full Redis refuses at once, and Celery would try again without a pause."""
        super().on_close()
        time.sleep(RECONNECT_AFTER_SECONDS)


def _keep_the_sites_logging(**_details: Any) -> None:
    """Celery sets up logs of its own unless something answers this signal."""


class Command(BaseCommand):
    help = "Run the Celery worker and its schedule. Needed when REDIS_URL is set."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "REDIS_URL is not set. Without it, serve does a worker's job itself."
            )
        startup.check_redis()
        startup.migrate()
        connection.close()
        sqlite_checkpoints.start()
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # they would load every page, and serve runs them
        logging.captureWarnings(True)
        warnings.simplefilter("ignore", CPendingDeprecationWarning)
        signals.setup_logging.connect(_keep_the_sites_logging)
        worker = app.Worker(
            pool_cls="threads",
            consumer_cls=PausingConsumer,
            concurrency=THREADS,
            prefetch_multiplier=0,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        repeat_in_thread("waking", waking.LOOK_SECONDS, waking.look_as_worker)
        schedule.start(schedule.run_as_worker)
        Dispatcher(ask_workers).start()
        self.stdout.write("The Fairtable worker is running.")
        self.stdout.flush()
        worker.start()
