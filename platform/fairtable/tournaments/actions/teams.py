from fairtable.tournaments.actions.entering import *  # noqa: F403  # MOVED
