"""The settings of a server that limits its connections as it does on Windows, but to two."""

from fairtable.foundation.limits import concurrent_use
from tests.support.served_settings import *  # noqa: F403

concurrent_use.MOST_CONNECTIONS = 2
