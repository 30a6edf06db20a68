"""Mail is stored as a job, so no page waits for a mail server, and a restart loses none."""

from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend


class BackgroundBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        from fairtable.mail.jobs import send  # an app's package is imported before any model can be

        for message in email_messages:
            text = message.message().as_bytes(linesep="\r\n").decode("latin-1")
            send.enqueue(sender=message.from_email, recipients=message.recipients(), text=text)
        return len(email_messages)
