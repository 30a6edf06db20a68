"""Setting mail up, and trying it."""

import smtplib
import socket
import ssl

from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from fairtable.foundation.background.models import Job
from fairtable.foundation.mail import faults, gate
from fairtable.foundation.mail.jobs import as_arguments, hand_over, send
from fairtable.foundation.mail.models import MailServer
from fairtable.foundation.mail.queries import has_mail_server
from fairtable.foundation.refused import Refused

TEST_WAITS_SECONDS = 40


def save_server(**values: object) -> None:
    MailServer.objects.update_or_create(pk=MailServer.ONLY_ID, defaults=values)
    faults.end()


def forget_server() -> None:
    MailServer.objects.all().delete()
    faults.end()


def forget_letters_to(member_id: int) -> None:
    """Those that have not left yet."""
    Job.objects.filter(name=send.name, key__startswith=f"{member_id} ").delete()


def send_test(message: EmailMessage) -> None:
    """While the owner waits, so that a failure can be explained at once."""
    if not has_mail_server():
        raise Refused("no_mail", _("Save the mail server's details first."))
    gate.require_open()
    try:
        hand_over(**as_arguments(message), patience=TEST_WAITS_SECONDS)
    except (OSError, UnicodeError) as error:
        raise Refused("mail_failed", _explained(error, message.recipients())) from None


def _explained(error: Exception, recipients: list[str]) -> str:
    match error:
        case socket.gaierror() | UnicodeError():
            return _("No mail server has that name. Check its spelling.")
        case ssl.SSLCertVerificationError():
            return _("The mail server's certificate is not valid for that name.")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError() | smtplib.SMTPServerDisconnected():
            return _("The mail server did not answer as expected. Check the port and the security.")
        case _ if cause := faults.cause_of(error, recipients):
            return faults.in_words(cause)
        case smtplib.SMTPRecipientsRefused():
            return _("The mail server refused to deliver to that address.")
        case smtplib.SMTPException():
            message = _("The mail server refused the mail, with the code %(code)s.")
            return message % {"code": getattr(error, "smtp_code", "?")}
        case _:
            return _("The mail server cannot be reached. Check its name and its port.")
