from fairtable.notifications.mail_and_push.jobs import *  # noqa: F403  # MOVED
