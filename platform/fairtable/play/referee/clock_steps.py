from fairtable.play.referee.pauses import *  # noqa: F403  # MOVED
