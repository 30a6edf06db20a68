from accounts.backends import *  # noqa: F403  # MOVED
