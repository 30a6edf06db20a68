from fairtable.tournaments.jobs import *  # noqa: F403  # MOVED
