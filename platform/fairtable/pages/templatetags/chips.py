"""A player's name, the same wherever it shows."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.models import Member
from accounts.queries import site_settings
from fairtable.presence.queries import presence_of
from fairtable.ratings.queries import rating_of
from reputation.queries import reputation_of

MOST_REMEMBERED = 8192

register = template.Library()


@register.simple_tag(takes_context=True)
def chip(context: template.Context, member: Member, size: str = "", game: str = "") -> str:
    """Costs no query if the member was fetched with `select_related("presence")`.

    With a game's key it adds Elo and reputation, which `matches.queries.with_seats` fetches.
    """
    return _drawn(
        "components/chip.html",
        get_language(),
        member_id=member.pk,
        name=member.name,
        profile=member.get_absolute_url(),
        avatar=member.avatar_url,
        presence=presence_of(member),
        size=size,
        badge=club_badge(context, member),
        figures=chip_figures(member, game) if game else "",
    )


@register.simple_tag
def chip_figures(member: Member, game: str = "") -> str:
    """Costs no query for a member of `matches.queries.with_seats()`."""
    rating, reputation = rating_of(member, game) if game else None, reputation_of(member)
    return _drawn(
        "players/chip_figures.html",
        get_language(),
        elo=rating.whole_elo if rating else None,
        reputation=reputation.score,
        is_low=reputation.tone != "good",
        is_new=reputation.is_new,
    )


@register.simple_tag(takes_context=True)
def club_badge(context: template.Context, member: Member) -> str:
    """At most one query for a page, however many chips it shows."""
    if not member.in_club:
        return ""
    of_this_page = vars(getattr(context, "request", context))
    if "has_club" not in of_this_page:
        of_this_page["has_club"] = site_settings().has_club
    return _drawn("supporters/badge.html", get_language()) if of_this_page["has_club"] else ""


@lru_cache(MOST_REMEMBERED)
def _drawn(template_name: str, _language: str, **shown: object) -> str:
    """Cached, since a page has dozens of chips. All that a chip shows is in the cache's key."""
    return render_to_string(template_name, shown)
