from fairtable.play.sockets.watchers import *  # noqa: F403  # MOVED
