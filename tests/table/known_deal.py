"""The settings of a server that always deals the same game."""

import secrets

from tests.support.served_settings import *  # noqa: F403

# With three players who merge when they can, this deal has a merger and ends in 25 moves.
secrets.token_hex = lambda size: "146"
