from fairtable.foundation.background.jobs import *  # noqa: F403  # MOVED
