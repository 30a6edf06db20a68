from fairtable.presence.sockets import *  # noqa: F403  # MOVED
