from fairtable.play.moving.faults import *  # noqa: F403  # MOVED
