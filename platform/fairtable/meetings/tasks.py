from fairtable.meetings.actions.announcing import *  # noqa: F403  # MOVED
