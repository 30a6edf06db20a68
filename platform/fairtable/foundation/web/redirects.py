from fairtable.foundation.web.navigation import *  # noqa: F403  # MOVED
