from fairtable.presence.messages import *  # noqa: F403  # MOVED
