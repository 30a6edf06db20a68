from fairtable.tournaments.actions.announcing import *  # noqa: F403  # MOVED
