from accounts.actions import *  # noqa: F403  # MOVED
