from fairtable.tables.speeds import *  # noqa: F403  # MOVED
