"""Runs `fairtable` in a process of its own, forked from one that has the libraries loaded.

Importing them is half of what a start costs, and the tests start some fifty servers.
"""

import multiprocessing
import os
import sys
from pathlib import Path

# None of these reads the settings, starts a thread or makes an event loop.
LIBRARIES = """
    autobahn.websocket.protocol celery.app.base cryptography.x509 django.core.handlers.asgi
    django.core.management django.db.migrations.executor django.db.models django.forms
    django.template.defaulttags django.test django.views.generic fido2.server filelock
    games.tools.registry limits.storage PIL.Image prometheus_client psycopg psycopg_pool
    pydantic.main redis.asyncio twisted.internet.endpoints twisted.web.server uvloop
    babel.messages.mofile babel.units icalendar markdown_it precis_i18n psutil qrcode
"""

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(LIBRARIES.split())


class Forked:
    """As much of `subprocess.Popen` as a service uses."""

    def __init__(self, arguments, environment, log, errors=None):
        logs = (log, errors or log)
        self._child = _forks.Process(target=_run, args=(arguments, environment, logs), daemon=True)
        self._child.start()
        self.pid, self.kill, self.wait = self._child.pid, self._child.kill, self._child.join

    def poll(self):
        return self._child.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(arguments, environment, logs):
    os.environ.clear()
    os.environ.update(environment)
    for log, stream in zip(logs, (sys.stdout, sys.stderr), strict=True):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), stream.fileno())
    sys.argv = ["fairtable", *arguments]
    sys.orig_argv = [sys.executable, str(Path(__file__).parents[2] / "manage.py"), *arguments]

    from fairtable.cli import main

    main()
