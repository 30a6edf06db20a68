from fairtable.play.sockets.consumers import *  # noqa: F403  # MOVED
