from collections.abc import Sequence
from email.generator import BytesGenerator
from email.utils import parseaddr
from io import BytesIO
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from fairtable.foundation.background.jobs import GiveUp, Queue, TryLater
from fairtable.foundation.email_addresses import in_ascii
from fairtable.foundation.mail import faults
from fairtable.foundation.mail.gate import sending_job
from fairtable.foundation.mail.models import MailServer
from fairtable.foundation.mail.queries import has_mail_server, saved_server

# Then hourly, for the four days that RFC 5321 (4.5.4.1) asks of a sender.
RETRY_AFTER_SECONDS = (2, 10, 30, 60, 120, 300, 300, 300, 300, 300, *[3600] * 96)
# RFC 5321, 4.5.3.2.6. A server that is cut off sooner may deliver the mail and get it again.
ACKNOWLEDGED_WITHIN_SECONDS = 600
LONGEST_LINE = 998  # that a mail may have
# A header with the id of the member whom a letter is for. It does not leave the site.
FOR_MEMBER = "X-For-Member"


class BackgroundBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            member_id = message.extra_headers.get(FOR_MEMBER)
            send.enqueue(key=member_id and f"{member_id} {uuid4()}", **as_arguments(message))
        return len(email_messages)


def as_arguments(message: EmailMessage) -> dict[str, Any]:
    """For the job `send`."""
    mail = message.message()
    del mail[FOR_MEMBER]
    written = BytesIO()
    # At the usual 78 characters, an unsubscribe link would move below its header's name.
    writer = BytesGenerator(written, mangle_from_=False, maxheaderlen=LONGEST_LINE)
    writer.flatten(mail, linesep="\r\n")
    text = written.getvalue().decode("latin-1")
    return {"sender": message.from_email, "recipients": message.recipients(), "text": text}


# Private, because a letter holds an address and may hold a reset link.
@sending_job("mail", queue=Queue.MAIL, retry_seconds=RETRY_AFTER_SECONDS, is_private=True)
def send(sender: str, recipients: list[str], text: str) -> None:
    if not has_mail_server():
        raise GiveUp("Mail has been turned off")
    faults.wait_while_at_fault()
    try:
        hand_over(sender, recipients, text, patience=ACKNOWLEDGED_WITHIN_SECONDS)
    except (OSError, UnicodeError) as error:  # SMTP's errors are OSErrors too
        if cause := faults.cause_of(error, [_bare(recipient) for recipient in recipients]):
            faults.note(cause)
            raise faults.holding_for(cause) from None
        code, _words = faults.answer_in(error)  # the server's own words may quote an address
        server = "FAIRTABLE_MAIL_URL" if settings.MAIL_URL else "The mail server"
        reason = f"{server} did not take a mail: {type(error).__name__} {code or ''}".strip()
        is_final = code >= 500 or isinstance(error, UnicodeError)
        raise (GiveUp(reason) if is_final else TryLater(reason)) from None


def send_now(message: EmailMessage) -> None:
    """For a job that writes its mail afresh at each try. It raises as `send` does."""
    send.work(**as_arguments(message))


def hand_over(sender: str, recipients: list[str], text: str, *, patience: float) -> None:
    """`patience` is the seconds that the server has for each answer, once it has let us in."""
    saved = saved_server()  # a letter that has waited may name a sender from before
    envelope = _bare(saved.sender if saved else sender), [_bare(each) for each in recipients]
    backend = "django.core.mail.backends.smtp.EmailBackend"
    server: Any = get_connection(backend, **_options_of(saved))
    with server:
        server.connection.sock.settimeout(patience)
        server.connection.sendmail(*envelope, text.encode("latin-1"))
        server.connection.sock.settimeout(server.timeout)  # for saying goodbye
    faults.end()


def _options_of(saved: MailServer | None) -> dict[str, Any]:
    """With none, Django uses those that the settings took from the environment."""
    if saved is None:
        return {}
    return {
        "host": saved.host,
        "port": saved.port,
        "username": saved.username,
        "password": saved.password,
        "use_tls": saved.security == MailServer.Security.STARTTLS,
        "use_ssl": saved.security == MailServer.Security.TLS,
    }


def _bare(address: str) -> str:
    return in_ascii(parseaddr(address)[1])
