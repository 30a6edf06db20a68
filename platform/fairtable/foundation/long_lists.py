from fairtable.foundation.prepared import *  # noqa: F403  # MOVED
