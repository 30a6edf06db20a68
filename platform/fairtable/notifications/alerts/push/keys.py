from fairtable.notifications.mail_and_push.push import *  # noqa: F403  # MOVED
