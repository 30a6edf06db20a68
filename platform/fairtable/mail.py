"""Mail leaves in the background, so no page waits for a mail server or fails with it."""

import logging
import smtplib
import threading
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from kombu.exceptions import OperationalError as BrokerError

from fairtable.celery import app

log = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = (2, 10, 30, 60, 120, 300, 300, 300, 300, 300)


class BackgroundBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            text = message.message().as_bytes(linesep="\r\n").decode("latin-1")
            send_later(message.from_email, message.recipients(), text, tries=0, seconds=0)
        return len(email_messages)


def send_later(sender: str, recipients: list[str], text: str, tries: int, seconds: float) -> None:
    letter = (sender, recipients, text, tries)
    if settings.REDIS_URL:
        try:
            # Celery logs a task's arguments, and a letter may hold a reset link.
            send.apply_async(letter, countdown=seconds, argsrepr="(a letter)", retry=False)
            return
        except BrokerError as error:
            log.warning("Mail could not be queued in Redis, so this process sends it: %s", error)
    timer = threading.Timer(seconds, send.run, letter)
    timer.daemon = True
    timer.start()


@app.task(name="fairtable.mail", acks_late=True)
def send(sender: str, recipients: list[str], text: str, tries: int) -> None:
    server: Any = get_connection("django.core.mail.backends.smtp.EmailBackend")
    try:
        with server:
            server.connection.sendmail(sender, recipients, text.encode("latin-1"))
    except (OSError, UnicodeError) as error:  # SMTP's errors are OSErrors too
        # The server's own words may quote an address.
        reason = f"{type(error).__name__} {getattr(error, 'smtp_code', '')}".strip()
        if _is_final(error) or tries >= len(RETRY_AFTER_SECONDS):
            log.error("A mail was given up after %s tries: %s", tries + 1, reason)
        else:
            log.warning("FAIRTABLE_MAIL_URL did not take a mail, which will be retried: %s", reason)
            send_later(sender, recipients, text, tries + 1, RETRY_AFTER_SECONDS[tries])


def _is_final(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _words in error.recipients.values())
    return isinstance(error, UnicodeError) or getattr(error, "smtp_code", 0) >= 500
