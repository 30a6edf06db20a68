from accounts.joining import *  # noqa: F403  # MOVED
