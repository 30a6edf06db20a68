from fairtable.notifications.mail_and_push.queries import *  # noqa: F403  # MOVED
