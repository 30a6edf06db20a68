from fairtable.talk.urls import *  # noqa: F403  # MOVED
