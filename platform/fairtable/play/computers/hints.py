from fairtable.play.computers.moves import *  # noqa: F403  # MOVED
