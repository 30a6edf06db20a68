from fairtable.reviews.queries import *  # noqa: F403  # MOVED
