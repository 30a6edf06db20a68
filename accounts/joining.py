"""The ways in: one-use links, signing up, becoming the owner, and sitting down as a guest."""

import secrets
from datetime import timedelta
from http import HTTPStatus
from itertools import count

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import actions, names, providers, queries
from accounts.actions import change_access, locked, locked_unless_deleted
from accounts.models import ClubLink, Member, OneUseLink, SignUpLink, Site, digest_of
from accounts.permissions import Audience, require
from fairtable.foundation.database.locks import hold
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.site_address import public_url

LINK_LIFE = timedelta(days=14)


def owner_link() -> str | None:
    """None once there is an owner. Each call makes a link, and the first one used wins."""
    return None if queries.has_owner() else _new_link(OneUseLink.Purpose.OWNER, "owner_link")


@transaction.atomic
def password_link(member: Member) -> str:
    """Replaces the member's earlier one. Their invitations go on working."""
    if member.deleted_at:
        raise Refused("deleted", _("This account has been deleted."), HTTPStatus.GONE)
    member.links.filter(purpose=OneUseLink.Purpose.PASSWORD).delete()
    return _new_link(OneUseLink.Purpose.PASSWORD, "password_link", member)


def invitation_link() -> str:
    return _new_link(OneUseLink.Purpose.INVITATION, "invitation_link")


def withdraw_invitations() -> None:
    OneUseLink.objects.filter(purpose=OneUseLink.Purpose.INVITATION).delete()


def welcome_link(member: Member, mailed_to: str = "") -> str:
    """Earlier links go on working, so that a printed sheet does not undo a mail."""
    return _new_link(OneUseLink.Purpose.WELCOME, "welcome_link", member, mailed_to)


def make_club_link() -> None:
    """If there is one already, it stays."""
    ClubLink.objects.get_or_create(pk=ClubLink.ONLY_ID, defaults={"secret": secrets.token_hex(20)})


def withdraw_club_link() -> None:
    ClubLink.objects.all().delete()


def sign_up(
    name: str,
    password: str | None,
    email: str = "",
    link: SignUpLink | None = None,
    guest: Member | None = None,
    identity: providers.Identity | None = None,
) -> Member:
    """The link is an invitation, the club's link, or the one that makes the owner.

    `guest` is who they have been until now, if they keep those games. An `identity` takes the
    place of the password.
    """
    if not is_open_to_sign_up(link):
        raise Refused("sign_up_closed", _("Sign-up is closed."), HTTPStatus.FORBIDDEN)
    check_name(name, link)
    member = actions.unsaved(name, password, email)  # hashed before the transaction holds others up
    member.is_owner, member.was_let_in = _makes_owner(link), link is not None
    with actions.refusing_clashes(member):
        if link:
            actions.spend(link)
        if guest:
            member = _become_member(guest, member)
        else:
            member.save()
        if identity:
            providers.link(member, identity)
    return member


def become_owner(member: Member, link: OneUseLink) -> None:
    """For someone who signed up first, and opened the owner's link afterwards."""
    try:
        with transaction.atomic():
            actions.spend(link)
            change_access(member, is_owner=True, was_let_in=True)
    except IntegrityError:
        raise Refused("has_owner", _("This site already has an owner.")) from None


@transaction.atomic
def hand_over(heir: Member) -> Member | None:
    """Make this member the owner. Returns the previous owner, who stays a moderator."""
    hold(Member.objects.filter(Q(pk=heir.pk) | Q(is_owner=True)))
    require(locked(heir), Audience.MEMBER)
    before = Member.objects.filter(is_owner=True).exclude(pk=heir.pk).first()
    if before:
        change_access(before, is_owner=False, is_moderator=True)
    change_access(heir, is_owner=True, was_let_in=True)
    actions.note_joining(heir)
    return before


@transaction.atomic
def accept_invitation(member: Member, link: SignUpLink) -> None:
    actions.set_let_in(member, True)
    actions.spend(link)


def is_open_to_sign_up(link: SignUpLink | None) -> bool:
    if _makes_owner(link):
        return True
    door = queries.site_settings().sign_up
    return door == Site.SignUp.OPEN or (door == Site.SignUp.INVITATION and link is not None)


def check_name(name: str, link: SignUpLink | None = None) -> None:
    name = names.checked(name)
    if not _makes_owner(link) and names.poses_as_the_site(name, queries.site_settings().name):
        message = _("This name could be taken for the site or a computer player. Choose another.")
        raise Refused("name_reserved", message)
    actions.require_free_name(name)
    actions.require_unretired_name(name)


def create_guest(typed: str) -> Member:
    """A second guest called Anna is "~Anna 2"."""
    name = names.checked_for_a_guest(typed)
    plain = names.without_spaces(name)
    holder, site = queries.look_alike_of(plain), queries.site_settings()
    if names.poses_as_the_site(plain, site.name) or (holder and holder.has_joined):
        # The same words whoever has it, since a guest may not learn who the members are.
        message = _("This name is not available. Add an initial, or choose another.")
        raise Refused("name_taken", message)
    numbers = count(2)
    marked = names.GUEST_MARK + name
    while True:
        if queries.look_alike_of(marked) is None:
            try:
                with transaction.atomic():
                    return Member.with_guests.create(
                        name=marked, is_guest=True, password=make_password(None)
                    )
            except IntegrityError:
                if queries.look_alike_of(marked) is None:
                    raise
        marked = f"{names.GUEST_MARK}{name} {next(numbers)}"


def _become_member(guest: Member, unsaved: Member) -> Member:
    """The row stays, and with it their games, their words and any sanction."""
    guest = locked_unless_deleted(guest)
    if not guest.is_guest:
        raise Refused("has_joined", _("You have joined already. Sign in."))
    guest.tokens.all().delete()
    fields = ("name", "password", "email", "is_owner", "was_let_in", "is_guest", "joined_at")
    change_access(guest, **{field: getattr(unsaved, field) for field in fields})
    return guest


def _makes_owner(link: SignUpLink | None) -> bool:
    return isinstance(link, OneUseLink) and link.purpose == OneUseLink.Purpose.OWNER


def _new_link(
    purpose: OneUseLink.Purpose, route: str, member: Member | None = None, mailed_to: str = ""
) -> str:
    now = timezone.now()
    OneUseLink.objects.filter(expires_at__lt=now).delete()
    secret = secrets.token_hex(20)
    OneUseLink.objects.create(
        purpose=purpose,
        member=member,
        digest=digest_of(secret),
        expires_at=now + LINK_LIFE,
        mailed_to=mailed_to,
    )
    return public_url(reverse(route, args=[secret]))
