from fairtable.notifications.mail_and_push.models import *  # noqa: F403  # MOVED
