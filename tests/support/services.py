"""What tests need of the machine, and how they wait for another process."""

import os
import time

import pytest

from bench.services import find_program


def needs(*names):
    """The first of these programs. With none, the test skips on a laptop, and fails in CI."""
    if found := next(filter(None, map(find_program, names)), None):
        return found
    if os.environ.get("CI"):
        pytest.fail(f"{names[0]} is not installed, and CI must have it")
    return pytest.skip(f"{names[0]} is not installed")


def eventually(check, seconds=30):
    """Wait for another process. The limit only ends a hang: it measures nothing."""
    give_up = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return answer
