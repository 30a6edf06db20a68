from accounts.models import *  # noqa: F403  # MOVED
