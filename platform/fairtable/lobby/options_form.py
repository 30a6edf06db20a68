from fairtable.lobby.forms import *  # noqa: F403  # MOVED
