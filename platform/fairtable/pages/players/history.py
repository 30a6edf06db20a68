from fairtable.pages.history import *  # noqa: F403  # MOVED
