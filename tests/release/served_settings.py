"""The settings of a site that is upgraded a minute after the release was stopped."""

from datetime import timedelta

import time_machine

from tests.release import STOPPED_AT
from tests.support.served_settings import *  # noqa: F403

time_machine.travel(STOPPED_AT + timedelta(minutes=1)).start()
