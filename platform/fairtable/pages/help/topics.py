from fairtable.pages.help_pages import *  # noqa: F403  # MOVED
