"""What an operator does at a shell, on a site of its own."""

import json
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connections

from bench import services
from tests.support.forking import Forked
from tests.support.site import call


@contextmanager
def site_folder():
    """Its site shares the tests' static files and translations, which are slow to make."""
    with services.scratch_folder() as folder:
        (folder / "data").mkdir()
        (folder / "data/static").symlink_to(settings.STATIC_ROOT.parent)
        shutil.copytree(settings.COMPILED, folder / "data" / settings.COMPILED.name)
        yield folder


def in_another_thread(work):
    """It has a database connection of its own, and no event loop of Playwright's."""
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(work).result()
        finally:
            thread.submit(connections.close_all)


def fairtable(environment, *arguments):
    command = [*map(str, arguments)]
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        for output in outputs:
            output.touch()
        process = Forked(command, environment, *outputs)
        process.wait(200)
        process.kill()
        return subprocess.CompletedProcess(command, process.poll(), *map(Path.read_text, outputs))


def only_line(failed):
    """Of a command that must fail, and say why in one line."""
    assert failed.returncode == 1, failed.stdout + failed.stderr
    (line,) = failed.stderr.splitlines()
    return line


def open_table(web, token):
    wanted = {"game": "acquire", "seats": 2, "speed": "slow"}
    return call(web, "POST", "/api/tables", token, json=wanted).json()["id"]


def log_lines(web):
    return [json.loads(line) for line in web.output.splitlines() if line.startswith("{")]
