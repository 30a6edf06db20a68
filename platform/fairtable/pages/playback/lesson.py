from fairtable.pages.lesson import *  # noqa: F403  # MOVED
