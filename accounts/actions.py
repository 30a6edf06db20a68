"""Every write to a member or to the site's settings. The ways in are in `joining`."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from http import HTTPStatus

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.hashers import make_password
from django.core.files import File
from django.db import IntegrityError, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import names, pictures, queries
from accounts.events import PasswordChanged
from accounts.models import (
    ClubLink,
    Member,
    OneUseLink,
    RetiredName,
    SignUpLink,
    Site,
    Token,
    digest_of,
)
from accounts.permissions import require_right_to_write
from fairtable.foundation.background import events
from fairtable.foundation.refused import Refused

# Limit: Tokens | {MAX_TOKENS}, with labels of {Token.MAX_LABEL_LENGTH} characters
MAX_TOKENS = 20
TOKEN_PREFIX = "ft_"  # lets people and secret scanners tell what a leaked string is


def change(member: Member, **values: object) -> None:
    """Writes only the named columns, so that a stale copy of a member never undoes a sanction."""
    for field, value in values.items():
        setattr(member, field, value)
    member.save(update_fields=list(values))


def change_access(member: Member, **values: object) -> None:
    """Also makes the member's open sockets check again who they are."""
    change(member, access_changed_at=timezone.now(), **values)


def note_joining(member: Member) -> None:
    """An account that was made for someone is theirs once it has a password or a token."""
    if not member.has_joined:
        change(member, has_joined=True, joined_at=timezone.now())


def locked(member: Member) -> Member:
    """The member as stored now, held until the transaction ends."""
    return Member.with_guests.select_for_update(no_key=True).get(pk=member.pk)


def locked_unless_deleted(member: Member) -> Member:
    """For storing something of theirs: the account may have been deleted during the request."""
    current = locked(member)
    if current.deleted_at:
        raise Refused("deleted", _("This account has been deleted."), HTTPStatus.FORBIDDEN)
    return current


def create_member(
    name: str,
    *,
    password: str | None = None,
    email: str = "",
    is_moderator: bool = False,
    is_owner: bool = False,
    has_joined: bool = True,
) -> Member:
    """For the operator, who may give out reserved names and needs no open sign-up."""
    member = unsaved(name, password, email)
    member.is_moderator, member.is_owner = is_moderator, is_owner
    member.has_joined, member.was_let_in = has_joined, True
    with refusing_clashes(member):
        member.save()
    return member


def unsaved(name: str, password: str | None, email: str) -> Member:
    return Member(name=names.checked(name), password=make_password(password), email=email.lower())


@contextmanager
def refusing_clashes(member: Member) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
            # Checked after the write, in case an account with this name is being deleted right now.
            require_unretired_name(member.name)
    except IntegrityError:
        require_free_name(member.name)
        if member.is_owner:
            raise Refused("has_owner", _("This site already has an owner.")) from None
        raise


def require_free_name(name: str) -> None:
    holder = queries.look_alike_of(name)
    if holder is None:
        return
    if not holder.has_joined:  # only the owner may learn their name
        raise Refused("name_taken", _("This name, or one too like it, is taken."))
    if names.are_the_same(holder.name, name):
        raise Refused("name_taken", _("The name %(name)s is taken.") % {"name": holder.name})
    message = _("This name looks too much like %(name)s, which is taken.")
    raise Refused("name_taken", message % {"name": holder.name})


def require_unretired_name(name: str) -> None:
    if queries.is_retired(name):
        raise Refused("name_taken", _("This name is no longer available."))


def silence(member: Member, until: datetime | None) -> None:
    """Moderation decides a member's standing, and the layers below it read it from the row."""
    change_access(member, muted_until=until)


def suspend(member: Member, until: datetime | None) -> None:
    """None lifts the suspension. To shut someone out for good, remove them."""
    change_access(member, suspended_until=until)


def remove(member: Member) -> None:
    change_access(member, removed_at=timezone.now())


def reinstate(member: Member) -> None:
    change_access(member, removed_at=None)


def set_moderator(member: Member, is_moderator: bool = True) -> None:
    change_access(member, is_moderator=is_moderator)


def set_let_in(member: Member, was_let_in: bool) -> None:
    """The owner's word on whether a member belongs to the club, and so sees real names."""
    change(member, was_let_in=was_let_in)


def set_preferences(member: Member, *, language: str, time_zone: str, theme: str) -> None:
    change(member, language=language, time_zone=time_zone, theme=theme)


def note_browser_language(member: Member) -> None:
    """Call it during a request of the member's own."""
    language = translation.get_language()
    if not member.language and language and language != member.browser_language:
        change(member, browser_language=language)


def set_avatar(member: Member, upload: "File[bytes] | None") -> None:
    """None goes back to the generated picture. The picture before is deleted."""
    stored_name = pictures.store_avatar(upload) if upload else ""
    try:
        with transaction.atomic():
            before = locked_unless_deleted(member).avatar.name
            transaction.on_commit(partial(pictures.discard, before))
            change(member, avatar=stored_name)
    except Refused:
        pictures.discard(stored_name)
        raise


@transaction.atomic
def remove_avatar(member: Member) -> None:
    """A moderator takes the picture down. The last one is kept, in case of an appeal."""
    current = locked(member)
    if current.avatar:
        transaction.on_commit(partial(pictures.discard, current.removed_avatar.name))
        change(member, avatar="", removed_avatar=current.avatar.name)


@transaction.atomic
def restore_avatar(member: Member) -> None:
    """Brings back what was taken down, unless the member has chosen another picture since."""
    current = locked(member)
    if current.removed_avatar and not current.avatar:
        change(member, avatar=current.removed_avatar.name, removed_avatar="")


@transaction.atomic
def set_real_name(member: Member, real_name: str) -> None:
    """Others read it, so a sanction stops a new one. It can always be taken away."""
    locked_unless_deleted(member)
    if real_name:
        require_right_to_write(member)
    change(member, real_name=real_name)


def spend(link: SignUpLink) -> None:
    """Use up the link. Call this in the action's transaction, so a refusal leaves it usable."""
    if isinstance(link, ClubLink):
        if queries.club_link_with(link.secret) is None:
            raise Refused("link_withdrawn", _("This link has been withdrawn."), HTTPStatus.GONE)
        return
    deleted, _by_model = OneUseLink.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise Refused("link_spent", _("This link has already been used."), HTTPStatus.GONE)


def set_password(member: Member, password: str | None, link: OneUseLink | None = None) -> None:
    """Shuts out whoever knew the old password: sessions, tokens and linked accounts end.

    A first password revokes nothing, so the token that `adduser` printed keeps working.
    None is for someone who joins through a provider.
    """
    hashed = make_password(password)
    with transaction.atomic():
        locked_unless_deleted(member)
        if link:
            spend(link)
        if member.has_usable_password():
            member.tokens.all().delete()
            SocialAccount.objects.filter(user=member).delete()
            events.record(PasswordChanged(member.pk))
        member.links.all().delete()
        change_access(member, password=hashed)
        note_joining(member)


@transaction.atomic
def set_email(member: Member, email: str) -> None:
    stored, email = locked_unless_deleted(member), email.lower()
    # allauth keeps its own copy of an address, and would go on sending reset links there.
    EmailAddress.objects.filter(user=member).delete()
    is_confirmed = stored.is_email_confirmed and stored.email == email
    change(member, email=email, is_email_confirmed=is_confirmed)


def confirm_email(member: Member) -> None:
    """Marks `member.email` as confirmed, unless the stored address has changed meanwhile."""
    unchanged = Member.objects.filter(pk=member.pk, email=member.email).exclude(email="")
    member.is_email_confirmed = bool(unchanged.update(is_email_confirmed=True))


def turn_off_two_factor(member: Member) -> None:
    Authenticator.objects.filter(user=member).delete()


@transaction.atomic
def create_token(member: Member, label: str) -> str:
    """The token itself, which cannot be shown again."""
    if not (0 < len(label) <= Token.MAX_LABEL_LENGTH and label.isprintable()):
        message = _("A token's label has 1 to %(most)d printable characters.")
        message %= {"most": Token.MAX_LABEL_LENGTH}
        raise Refused("bad_label", message, HTTPStatus.UNPROCESSABLE_ENTITY)
    locked_unless_deleted(member)
    if member.tokens.count() >= MAX_TOKENS:
        message = _("You can have %(most)d tokens at most. Revoke one first.")
        raise Refused("too_many_tokens", message % {"most": MAX_TOKENS})
    secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
    member.tokens.create(label=label, digest=digest_of(secret))
    note_joining(member)
    return secret


@transaction.atomic
def revoke_token(member: Member, token_id: int) -> None:
    deleted, _by_model = member.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise Refused("no_such_token", _("You have no such token."), HTTPStatus.NOT_FOUND)
    change_access(member)


@transaction.atomic
def erase(member: Member) -> None:
    """Anonymise the member. Their row stays for opponents' histories, and so do sanctions."""
    current = locked(member)
    if current.is_owner:
        raise Refused("owner_stays", _("The owner's account cannot be deleted."))
    if current.deleted_at:
        return
    if not current.is_guest:
        RetiredName.objects.bulk_create(
            RetiredName(digest=digest) for digest in RetiredName.digests_of(current.name)
        )
    for picture in (current.avatar, current.removed_avatar):
        transaction.on_commit(partial(pictures.discard, picture.name))
    member.tokens.all().delete()
    member.links.all().delete()
    SocialAccount.objects.filter(user=member).delete()
    turn_off_two_factor(member)
    set_email(member, "")
    change_access(
        member,
        name=_anonymous_name(names.GUEST_MARK if current.is_guest else ""),
        real_name="",
        password=make_password(None),
        deleted_at=timezone.now(),
        last_login=None,
        avatar="",
        removed_avatar="",
        language="",
        browser_language="",
        time_zone="",
        theme=Member.Theme.AUTO,
        supporter_until=None,
        is_moderator=False,
    )


def anonymous_account() -> Member:
    """A closed account with no past, to stand for one that is deleted outright."""
    return Member.objects.create(
        name=_anonymous_name(), password=make_password(None), deleted_at=timezone.now()
    )


def _anonymous_name(mark: str = "") -> str:
    while True:
        name = f"{mark}{names.FORMER}_{secrets.randbelow(10**7):07}"
        if queries.look_alike_of(name) is None:
            return name


@transaction.atomic
def change_site(**values: object) -> None:
    """A `logo` or an `icon` is a stored file's name, or empty. The picture before is deleted."""
    for field in values.keys() & {"logo", "icon"}:
        before = getattr(queries.site_settings(), field).name
        transaction.on_commit(partial(pictures.discard, before))
    Site.objects.update_or_create(pk=Site.ONLY_ID, defaults=values)


@transaction.atomic
def set_access(*, members_only: bool, sign_up: str | None = None) -> None:
    site = queries.site_settings()
    sign_up = sign_up or site.sign_up_once(members_only=members_only, sign_up=site.sign_up)
    change_site(members_only=members_only, sign_up=sign_up)


def open_to_all() -> None:
    change_site(members_only=False, sign_up=Site.SignUp.OPEN)


@transaction.atomic
def make_supporter(member: Member, period: timedelta) -> None:
    """The period is added to what the member has left."""
    if not queries.site_settings().has_supporters:
        raise Refused("no_supporters", _("Supporters need a donation link in the site's settings."))
    now = timezone.now()
    change(member, supporter_until=max(locked(member).supporter_until or now, now) + period)


def end_support(member: Member) -> None:
    change(member, supporter_until=None)
