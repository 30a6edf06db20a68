"""A player's name, the same wherever it shows."""

from typing import cast

from django import template

from accounts.models import Member, Site
from accounts.queries import site_settings_for
from fairtable.foundation.web.drawing import drawn
from fairtable.pages.templatetags.tables import level_name
from fairtable.presence.queries import presence_of
from fairtable.ratings.queries import rating_of
from fairtable.tables.models import Seat
from reputation.queries import reputation_of

register = template.Library()


@register.simple_tag(takes_context=True)
def chip(context: template.Context, member: Member, size: str = "", game: str = "") -> str:
    """Costs no query if the member was fetched with `select_related("presence")`.

    With a game's key it adds Elo and reputation, where they help to choose a table.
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
        figures=_figures(_site(context), member, game) if game and not is_plain else "",
    )


@register.simple_tag(takes_context=True)
def seat_chip(context: template.Context, seat: Seat, size: str = "", game: str = "") -> str:
    if seat.member:
        return chip(context, seat.member, size, game)
    if seat.holder:
        return drawn(
            "components/companion_chip.html", name=seat.name, holder=seat.holder.name, size=size
        )
    return drawn("components/computer_chip.html", name=seat.name, level=level_name(seat), size=size)


def _figures(site: Site, member: Member, game: str) -> str:
    """Among friends, only a low reputation helps anyone to choose."""
    reputation = reputation_of(member)
    is_low = reputation.tone != "good"
    shows_score = not site.hides_reputation and (is_low or not site.is_among_friends)
    return drawn(
        "players/chip_figures.html",
        elo=rating_of(member, game).whole_elo,
        reputation=reputation.score if shows_score else None,
        is_low=is_low,
        is_new=reputation.is_new and not site.is_among_friends,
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
