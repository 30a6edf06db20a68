from accounts.permissions import *  # noqa: F403  # MOVED
