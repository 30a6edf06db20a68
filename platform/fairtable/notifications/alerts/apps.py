from fairtable.notifications.mail_and_push.apps import *  # noqa: F403  # MOVED
