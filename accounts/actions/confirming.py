from accounts.confirming import *  # noqa: F403  # MOVED
