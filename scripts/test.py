"""Runs the tests on several cores. Its arguments are those of pytest."""

import os
import sys

from launch import launch

# Each worker may start a server and a browser, so memory runs out before cores do.
MAX_WORKERS = 4


def workers():
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) + 1, MAX_WORKERS)  # one is nearly always waiting for its server


if __name__ == "__main__":
    launch(
        ["-m", "pytest", "-n", str(workers()), "--dist", "worksteal", *sys.argv[1:]],
        with_test_tools=True,
    )
