from collections.abc import Callable
from http import HTTPStatus

from allauth.mfa.utils import is_mfa_enabled
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import ClubLink, Member, OneUseLink, RetiredName, Site, digest_of
from fairtable.foundation import texts
from fairtable.foundation.email_addresses import spellings
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused


@prepared
def with_id(member_id: int) -> QuerySet[Member]:
    """A member or a guest, as they are stored now."""
    return Member.with_guests.filter(pk=member_id)


def members_seen_by(viewer: Member | None) -> QuerySet[Member]:
    """Someone who has not joined shows only to the owner."""
    is_owner = viewer is not None and viewer.is_owner
    return Member.objects.all() if is_owner else Member.objects.filter(has_joined=True)


def _is_seen(member: Member, viewer: Member | None) -> bool:
    return member.has_joined or (viewer is not None and viewer.is_owner)


def sees_real_names(viewer: Member | None) -> bool:
    """Where sign-up is open, being a member is no proof of belonging to the club."""
    if viewer is None or viewer.removed_at:
        return False
    return viewer.was_let_in or viewer.can_moderate


def member_named(name: str, viewer: Member | None = None) -> Member | None:
    """As `account_named`, among the members whom the viewer can see."""
    member = account_named(name)
    return member if member and _is_seen(member, viewer) else None


def account_named(name: str) -> Member | None:
    """Joined or not, for the operator."""
    member = named_among(name, _with_skeleton)
    return member if member and member.is_member else None


def player_named(name: str) -> Member | None:
    """A member or a guest, for reporting, blocking and moderating."""
    member = named_among(name, _with_skeleton)
    return member if member and member.has_joined else None


def named_among(name: str, with_skeleton: Callable[[str], list[Member]]) -> Member | None:
    """Case is ignored, but a mere look-alike does not match."""
    name = names.normalised(name)
    found = with_skeleton(names.folded_skeleton(name)) if _could_be_in_a_name(name) else []
    return next((member for member in found if names.are_the_same(member.name, name)), None)


@prepared
def _with_skeleton(skeleton: str) -> QuerySet[Member]:
    return Member.with_guests.filter(folded_skeleton=skeleton)


def _could_be_in_a_name(text: str) -> bool:
    """Looser than the rule for new names, since older members must still be found."""
    # In capitals a name can be longer: ß becomes SS.
    return len(text) <= 3 * names.MAX_LENGTH and texts.is_writable(text)


def existing_member(name: str, viewer: Member | None = None) -> Member:
    return existing(account_named(name), viewer)


def existing_player(name: str) -> Member:
    return existing(player_named(name))


def existing(member: Member | None, viewer: Member | None = None) -> Member:
    if member is None or not _is_seen(member, viewer):
        raise Refused("no_member", _("No member has that name."), HTTPStatus.NOT_FOUND)
    return member


def members_at(address: str) -> QuerySet[Member]:
    if not texts.is_writable(address):
        return Member.objects.none()
    return Member.objects.filter(email__in=spellings(address.lower()))


def look_alike_of(name: str) -> Member | None:
    return Member.with_guests.filter(
        Q(skeleton=names.skeleton(name)) | Q(folded_skeleton=names.folded_skeleton(name))
    ).first()


def is_retired(name: str) -> bool:
    return bool(_retired_among(RetiredName.digests_of(name)))


@prepared
def _retired_among(digests: list[str]) -> QuerySet[RetiredName]:
    return RetiredName.objects.filter(digest__in=digests)


def members_matching(text: str, viewer: Member | None = None) -> QuerySet[Member]:
    """Members with the text, or a look-alike of it, in their name. The newest come first."""
    members = members_seen_by(viewer).filter(deleted_at=None).order_by("-pk")
    text = names.normalised(text)
    if not _could_be_in_a_name(text):
        return members.none()
    matches = Q(folded_skeleton__contains=names.folded_skeleton(text))
    if sees_real_names(viewer):
        matches |= Q(real_name__icontains=text)
    return members.filter(matches)


def moderators() -> QuerySet[Member]:
    """The owner is one of them."""
    # A union lets both databases use both indexes. With an OR, one or the other reads every member.
    appointed = Member.objects.filter(is_moderator__in=[True]).values("pk")
    owner = Member.objects.filter(is_owner=True).values("pk")
    return Member.objects.filter(pk__in=appointed.union(owner), removed_at=None)


def has_owner() -> bool:
    return Member.objects.filter(is_owner=True).exists()


def has_two_factor(member: Member) -> bool:
    return bool(is_mfa_enabled(member))


def site_settings() -> Site:
    return next(iter(_stored_settings()), None) or Site()


@prepared
def _stored_settings() -> QuerySet[Site]:
    return Site.objects.all()


def site_settings_for(request: HttpRequest) -> Site:
    """Read once, for both the request's guard and its page."""
    if "site_settings" not in vars(request):
        vars(request)["site_settings"] = site_settings()
    site: Site = vars(request)["site_settings"]
    return site


def is_members_only() -> bool:
    return site_settings().members_only


def club_link_with(secret: str) -> ClubLink | None:
    link = ClubLink.objects.first()
    return link if link and constant_time_compare(link.secret, secret) else None


def usable_links(purpose: OneUseLink.Purpose) -> QuerySet[OneUseLink]:
    return OneUseLink.objects.filter(purpose=purpose, expires_at__gt=timezone.now())


def usable_link(purpose: OneUseLink.Purpose, secret: str) -> OneUseLink | None:
    return usable_links(purpose).select_related("member").filter(digest=digest_of(secret)).first()
