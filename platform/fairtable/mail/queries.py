from django.conf import settings

from fairtable.mail.models import MailServer


def can_send_mail() -> bool:
    """The one place that knows whether the site has a mail server."""
    return bool(settings.MAIL_URL) or MailServer.objects.exists()


def saved_server() -> MailServer | None:
    """The one that the owner set on a page, unless the environment names another."""
    return None if settings.MAIL_URL else MailServer.objects.first()
