from fairtable.pages.table.replay import *  # noqa: F403  # MOVED
