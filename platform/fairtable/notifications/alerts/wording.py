from fairtable.notifications.mail_and_push.wording import *  # noqa: F403  # MOVED
