"""The settings of a server that gives a request no time to arrive."""

from fairtable.core import bodies
from tests.support.served_settings import *  # noqa: F403

bodies.LONGEST_REQUEST_SECONDS = 0
