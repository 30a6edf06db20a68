"""The settings of a server that always deals the same game."""

import secrets

from tests.support.served_settings import *  # noqa: F403
from tests.table.playing import SEED

secrets.token_hex = lambda size: SEED
