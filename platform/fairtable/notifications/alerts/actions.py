from fairtable.notifications.mail_and_push.actions import *  # noqa: F403  # MOVED
