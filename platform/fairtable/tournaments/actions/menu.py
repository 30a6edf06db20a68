from fairtable.tournaments.actions.mixing import *  # noqa: F403  # MOVED
