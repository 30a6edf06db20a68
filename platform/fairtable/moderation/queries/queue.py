from fairtable.moderation.queries.lists import *  # noqa: F403  # MOVED
