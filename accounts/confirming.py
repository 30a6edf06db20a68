"""Showing that a member reads the address that they gave. Alerts go to no other address."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import address_tokens, letters, queries
from accounts.actions import note_browser_language
from accounts.letters import Letter, Link
from accounts.models import Member, digest_of
from fairtable.foundation.durations import in_words
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.foundation.web.site_address import public_url

PURPOSE = "confirm"
LINK_LIFE = timedelta(days=7)
# Limit: Confirmation mails | {CONFIRMATIONS}, for a member or an email address
CONFIRMATIONS = Rate(
    "confirmations",
    10,
    3600,
    gettext_lazy("The site sends at most %(most)s confirmation mails in %(period)s. Try later."),
)


def ask_to_confirm_email(member: Member) -> bool:
    """Mails the link, during the member's own request. False if there was no need to."""
    if not member.email or member.is_email_confirmed or not can_send_mail():
        return False
    CONFIRMATIONS.spend(member.pk)
    CONFIRMATIONS.spend(digest_of(member.email))  # or many accounts could flood one mailbox
    note_browser_language(member)
    with letters.in_language_of(member):
        letters.send_to(member, _letter_for(member))
    return True


def member_to_confirm(token: str) -> Member | None:
    return address_tokens.holder_of(token, PURPOSE, LINK_LIFE)


def _letter_for(member: Member) -> Letter:
    words = {"name": member.name, "site": queries.site_settings().name, "life": in_words(LINK_LIFE)}
    path = reverse("confirm_email", args=[address_tokens.token_for(member, PURPOSE)])
    why = _("%(name)s gave this address on %(site)s. Confirm it to get alerts by mail.")
    otherwise = _("The link works for %(life)s. If this was not you, do nothing.")
    return Letter(
        subject=_("Confirm your address for %(site)s") % words,
        paragraphs=[why % words],
        button=Link(_("Confirm my address"), public_url(path)),
        small_print=otherwise % words,
    )
