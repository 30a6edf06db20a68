from fairtable.play.turn_based.private import *  # noqa: F403  # MOVED
