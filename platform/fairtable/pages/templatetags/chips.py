"""A player's name, the same wherever it shows."""

from typing import cast

from django import template

from accounts.models import Member, Site
from accounts.queries import site_settings_for
from fairtable.foundation.web.drawing import drawn
from fairtable.presence.queries import presence_of
from fairtable.ratings.queries import rating_of
from reputation.queries import reputation_of

register = template.Library()


@register.simple_tag(takes_context=True)
def chip(context: template.Context, member: Member, size: str = "", game: str = "") -> str:
    """Costs no query if the member was fetched with `select_related("presence")`.

    With a game's key it adds Elo and reputation, which `matches.queries.with_seats` fetches.
    """
    # A guest has no profile, and sees nobody's.
    for_a_guest = context.get("for_a_guest") or getattr(context.get("user"), "is_guest", False)
    is_plain = member.is_guest or for_a_guest
    return drawn(
        "components/chip.html",
        member_id=member.pk,
        name=member.name,
        profile=member.get_absolute_url() if member.has_joined and not is_plain else "",
        avatar=member.avatar_url,
        presence=presence_of(member),
        size=size,
        is_guest=member.is_guest,
        badge="" if is_plain else supporter_badge(context, member),
        figures=chip_figures(context, member, game) if game and not is_plain else "",
    )


@register.simple_tag(takes_context=True)
def chip_figures(context: template.Context, member: Member, game: str = "") -> str:
    """Costs no query for a member of `matches.queries.with_seats()`."""
    rating, reputation = rating_of(member, game) if game else None, reputation_of(member)
    return drawn(
        "players/chip_figures.html",
        elo=rating.whole_elo if rating else None,
        reputation=None if _site(context).hides_reputation else reputation.score,
        is_low=reputation.tone != "good",
        is_new=reputation.is_new,
    )


@register.simple_tag(takes_context=True)
def supporter_badge(context: template.Context, member: Member) -> str:
    if not member.is_supporter:
        return ""
    return drawn("supporters/badge.html") if _site(context).has_supporters else ""


def _site(context: template.Context) -> Site:
    """Read once for a page, however many chips it shows."""
    if site := context.get("site_settings"):
        return cast(Site, site)
    return site_settings_for(getattr(context, "request", context))  # type: ignore[arg-type]
