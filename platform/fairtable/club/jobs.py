from django.utils import translation
from django.utils.translation import gettext as _

from accounts import letters
from accounts.joining import LINK_LIFE, welcome_link
from accounts.letters import Letter, Link
from accounts.models import Member
from accounts.queries import site_settings
from fairtable.club import queries
from fairtable.club.group_chats.jobs import post as post  # jobs are looked for in this module
from fairtable.club.group_chats.jobs import post_news as post_news
from fairtable.club.models import Invitation
from fairtable.foundation.background.jobs import GiveUp, Queue, TryLater
from fairtable.foundation.mail.gate import sending_job
from fairtable.foundation.mail.jobs import RETRY_AFTER_SECONDS, send_now
from fairtable.foundation.translations import if_spoken
from fairtable.foundation.web.site_address import is_loopback, public_url


@sending_job("invitation by mail", queue=Queue.MAIL, retry_seconds=RETRY_AFTER_SECONDS)
def mail_invitation(member_id: int, language: str) -> None:
    member = queries.not_joined().exclude(email="").filter(pk=member_id).first()
    if member is None:
        return
    invitation = Invitation.objects.filter(member=member)
    if is_loopback(public_url()):  # the site has been started at another address meanwhile
        invitation.update(has_failed=True)
        raise GiveUp("Its link would work on this computer only")
    with translation.override(if_spoken(language) or "en"):
        mail = letters.as_mail(_invitation_for(member), to=member.email)
    try:
        send_now(mail)
    except (GiveUp, TryLater):
        invitation.update(has_failed=True)
        raise
    invitation.update(has_failed=False)


def _invitation_for(member: Member) -> Letter:
    words = {
        "person": member.real_name or member.name,
        "name": member.name,
        "site": site_settings().name,
        "days": LINK_LIFE.days,
    }
    what = _(
        "%(site)s now has its own site for playing board and card games together. "
        "An account is ready for you, under the name %(name)s. Choose a password, and you are in."
    )
    small_print = _(
        "The link is for you alone, and works for %(days)s days. "
        "If you would rather not join, do nothing."
    )
    return Letter(
        subject=_("Your invitation to %(site)s") % words,
        paragraphs=[_("Hello %(person)s,") % words, what % words],
        button=Link(_("Join the club"), welcome_link(member, mailed_to=member.email)),
        small_print=small_print % words,
    )
