"""Bringing in the members whose accounts the owner has made ready."""

from collections.abc import Sequence
from http import HTTPStatus

from django.db import IntegrityError, transaction
from django.db.models import F, ProtectedError, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from accounts import actions as accounts
from accounts import joining, names
from accounts.models import ClubLink, Member, OneUseLink
from accounts.queries import look_alike_of
from fairtable.club import jobs, queries
from fairtable.club.models import Invitation
from fairtable.foundation.background.jobs import Queue, hurry
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.mail import gate
from fairtable.foundation.mail.queries import has_mail_server
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.site_address import for_sharing, is_loopback, public_url

# Limit: Invitations on one sheet | {MOST_ON_A_SHEET}
MOST_ON_A_SHEET = 120
# Limit: Sendings of invitations by mail | {SENDINGS}
SENDINGS = Rate(
    "club_invitations",
    most=100,
    seconds=3600,
    refusal=gettext_lazy("You can send invitations %(most)s times in %(period)s. Try again later."),
)


def never_mailed() -> QuerySet[Member]:
    return queries.not_joined().exclude(email="").filter(club_invitation__mailed_at=None)


def failed() -> QuerySet[Member]:
    return queries.not_joined().filter(club_invitation__has_failed=True)


def club_link_for(request: HttpRequest) -> dict[str, object]:
    """What `club/club_link.html` shows."""
    link = ClubLink.objects.first()
    address = for_sharing(request, reverse("club_link", args=[link.secret])) if link else ""
    return {"club_link": address, "is_only_here": is_loopback(address)}


def why_links_would_fail() -> str:
    """Empty if a mailed link can be opened on another device."""
    if not is_loopback(public_url()):
        return ""
    message = _(
        "Invitations cannot be mailed yet: their links would begin with %(address)s, which works "
        "on this computer only. Ask whoever started the site to set FAIRTABLE_URL to its address."
    )
    return message % {"address": public_url()}


def send_by_mail(whom: QuerySet[Member]) -> int:
    """In the sender's language, since they have none yet. Answers with how many will get one."""
    gate.require_open()
    if not has_mail_server():
        raise Refused("no_mail", _("Set up mail first, or print the invitations."))
    if reason := why_links_would_fail():
        raise Refused("no_address", reason)
    SENDINGS.spend("owner")
    with transaction.atomic():
        members = list(whom.exclude(email=""))
        _note(members, mailed_at=timezone.now(), has_failed=False)
        for member in members:
            jobs.mail_invitation.enqueue(
                key=str(member.pk), member_id=member.pk, language=get_language()
            )
        hurry(Queue.MAIL)  # one that failed may be waiting for its next try
    return len(members)


@transaction.atomic
def sheet_for(whom: QuerySet[Member]) -> list[tuple[Member, str]]:
    """Each with a new link. If there are too many, the next sheet goes on where this one ends."""
    longest_ago = F("club_invitation__printed_at").asc(nulls_first=True)
    members = list(whom.order_by(longest_ago, "pk")[:MOST_ON_A_SHEET])
    _note(members, printed_at=timezone.now())
    return [(member, joining.welcome_link(member)) for member in members]


@transaction.atomic
def correct(member: Member, *, real_name: str, email: str) -> None:
    _require_not_joined(member)
    accounts.change(member, real_name=real_name)
    if email.lower() != member.email:
        member.links.exclude(mailed_to="").delete()  # they went to someone else's mailbox
        Invitation.objects.filter(member=member).delete()
        accounts.set_email(member, email)


@transaction.atomic
def take_off_the_list(member: Member) -> None:
    """Leaves no trace, so that the name is free and a later import can add them again."""
    _require_not_joined(member)
    if member.received_messages.exists():  # those belong to whoever wrote them
        member.received_messages.update(recipient=accounts.anonymous_account())
    try:
        member.delete()
    except ProtectedError:
        message = _("%(name)s already appears elsewhere on the site, and cannot be taken off.")
        raise Refused("in_use", message % {"name": member.name}) from None


def join(link: OneUseLink, member: Member, *, name: str, password: str | None, email: str) -> None:
    """They may change the name that the import proposed. An empty `email` keeps the listed one."""
    name = checked_name(member, name)
    try:
        with transaction.atomic():
            accounts.set_password(member, password, link)
            accounts.change(member, name=name)
            Invitation.objects.filter(member=member).delete()
            if email:
                accounts.set_email(member, email)
            if link.mailed_to and link.mailed_to == member.email:
                accounts.confirm_email(member)
    except IntegrityError:
        raise Refused("name_taken", _("The name %(name)s is taken.") % {"name": name}) from None


def checked_name(member: Member, name: str) -> str:
    if names.normalised(name) == member.name:
        return member.name
    name = names.checked(name)
    if look_alike_of(name) != member:
        joining.check_name(name)
    return name


def _require_not_joined(member: Member) -> None:
    if not queries.not_joined().filter(pk=accounts.locked(member).pk).exists():
        message = _("%(name)s has joined, and now looks after their own account.")
        raise Refused("has_joined", message % {"name": member.name}, HTTPStatus.CONFLICT)


def _note(members: Sequence[Member], **values: object) -> None:
    Invitation.objects.bulk_create(
        (Invitation(member=member, **values) for member in members),
        update_conflicts=True,
        unique_fields=["member"],
        update_fields=list(values),
    )
