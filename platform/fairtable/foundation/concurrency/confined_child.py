"""The program that `confined.py` starts. It is run by its path, and imports little."""

import os
import pickle
import sys
import traceback
from contextlib import suppress
from threading import Thread

import psutil

NICENESS = 5


def main(parent_id: int, megabytes: int, cpu_seconds: int) -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no answer
    task = sys.stdin.buffer.read()
    Thread(target=_end_with, args=[psutil.Process(parent_id)], daemon=True).start()
    _cap(megabytes, cpu_seconds)
    try:
        function, arguments = pickle.loads(task)
        answer = pickle.dumps((True, function(*arguments)))
    except Exception as error:
        error.add_note(traceback.format_exc())
        answer = pickle.dumps((False, error))
    answers.write(answer)
    answers.flush()
    os._exit(0)


def _end_with(parent: psutil.Process) -> None:
    parent.wait()
    os._exit(1)


def _cap(megabytes: int, cpu_seconds: int) -> None:
    """Only Linux enforces the cap on memory. On Windows the parent's timer is the only cap."""
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        for kind, most in (
            (resource.RLIMIT_DATA, megabytes * 2**20),
            (resource.RLIMIT_CPU, cpu_seconds),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # the system's own limit is lower already
                resource.setrlimit(kind, (most, most))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
