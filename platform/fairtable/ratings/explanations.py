from fairtable.ratings.queries import *  # noqa: F403  # MOVED
