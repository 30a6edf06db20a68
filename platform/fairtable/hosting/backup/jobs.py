from fairtable.hosting.offsite.jobs import *  # noqa: F403  # MOVED
