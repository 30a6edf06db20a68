from django.conf import settings


def can_send_mail() -> bool:
    """The one place that knows whether the site has a mail server."""
    return bool(settings.MAIL_URL)
