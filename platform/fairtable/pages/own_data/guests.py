from fairtable.pages.own_data.actions import *  # noqa: F403  # MOVED
