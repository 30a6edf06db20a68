"""A mail from the site, written once and sent both as text and as HTML.

with letters.in_language_of(member):
    letter = Letter(_("Welcome"), [_("Your account is ready.")], button=Link(_("Play"), url))
    letters.send_to(member, letter)
"""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from email.utils import formataddr, make_msgid, parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import translation

from accounts.models import Member
from accounts.queries import site_settings
from fairtable.foundation.email_addresses import in_ascii
from fairtable.foundation.mail.jobs import FOR_MEMBER
from fairtable.foundation.mail.queries import sender_address
from fairtable.foundation.translations import if_spoken
from fairtable.foundation.web.site_address import public_url


@dataclass(frozen=True)
class Link:
    text: str
    url: str  # a whole address, from `public_url`


@dataclass(frozen=True)
class Letter:
    """Every part is plain text, and they appear in this order."""

    subject: str
    paragraphs: Sequence[str] = ()
    links: Sequence[Link] = ()
    button: Link | None = None
    small_print: str = ""
    small_links: Sequence[Link] = ()
    headers: Mapping[str, str] = field(default_factory=dict)


def in_language_of(member: Member) -> AbstractContextManager[None]:
    language = if_spoken(member.language) or if_spoken(member.browser_language)
    return translation.override(language or settings.LANGUAGE_CODE)


def send_to(member: Member, letter: Letter) -> None:
    """It leaves after the commit, and is tried again while the mail server is away."""
    for_member(member, as_mail(letter, to=member.email)).send()


def for_member(member: Member, mail: EmailMessage) -> EmailMessage:
    """Makes it the club's, and lets it be called off if the member's account is deleted."""
    mail.from_email = _sender()
    mail.extra_headers[FOR_MEMBER] = str(member.pk)
    return mail


def as_mail(letter: Letter, *, to: str) -> EmailMultiAlternatives:
    site = site_settings()
    context = {
        "letter": letter,
        "site_name": site.name,
        "colour": site.theme_colour,
        "site_url": public_url("/"),
    }
    headers = {
        "Auto-Submitted": "auto-generated",  # so that no out-of-office reply comes back
        "Message-ID": make_msgid(domain=urlsplit(public_url()).hostname),
        **letter.headers,
    }
    mail = EmailMultiAlternatives(
        subject=" ".join(letter.subject.split()),
        body=render_to_string("letters/letter.txt", context),
        from_email=_sender(),
        to=[to],
        headers=headers,
    )
    mail.attach_alternative(render_to_string("letters/letter.html", context), "text/html")
    return mail


def _sender() -> str:
    name, address = parseaddr(sender_address())
    return formataddr((name or " ".join(site_settings().name.split()), in_ascii(address)))
