from fairtable.foundation.limits.concurrent_use import *  # noqa: F403  # MOVED
