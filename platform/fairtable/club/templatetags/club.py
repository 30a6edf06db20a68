"""What the club adds to the lobby and to the owner's settings."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.adapters import OFFER_EMAIL
from accounts.models import Member, Site
from accounts.permissions import member_of
from accounts.queries import site_settings_for
from fairtable.club import queries
from fairtable.club.invitations import club_link_for
from fairtable.foundation.mail import gate
from fairtable.foundation.mail.queries import can_send_mail, has_mail_server
from fairtable.hosting.offsite import state
from fairtable.tournaments.models import Tournament

register = template.Library()
register.simple_tag(gate.is_held, name="is_held_after_restore")
register.simple_tag(state.is_key_unconfirmed, name="is_backup_key_unconfirmed")


@dataclass(frozen=True)
class Step:
    title: str
    advice: str
    url: str
    is_done: bool


@register.inclusion_tag("club/checklist.html", takes_context=True)
def checklist(context: Context) -> dict[str, Any]:
    """The owner's first steps, until all have ticked themselves off or the list is put away."""
    member = member_of(request := context["request"])
    if not (member and member.is_owner) or (site := site_settings_for(request)).is_checklist_hidden:
        return {}
    steps = _steps(site)
    if all(step.is_done for step in steps):
        return {}
    can_be_joined = site.sign_up != site.SignUp.CLOSED
    return {"steps": steps, **(club_link_for(request) if can_be_joined else {})}


@register.inclusion_tag("club/email_offer.html", takes_context=True)
def email_offer(context: Context) -> dict[str, Any]:
    member = member_of(request := context["request"])
    if member and not member.email and request.session.get(OFFER_EMAIL):
        return {"is_offered": True, "can_send_mail": can_send_mail()}
    return {}


def _steps(site: Site) -> list[Step]:
    has_members = Member.objects.filter(is_owner=False).exists()
    uninvited = queries.not_joined().filter(club_invitation=None)
    return [
        Step(
            _("Name and look"),
            _("Give the site your club's name, logo and colour."),
            reverse("owner_site"),
            site.name != Site().name or bool(site.logo or site.accent),
        ),
        Step(
            _("Mail"),
            _("It carries invitations, announcements and alerts. You can also do without."),
            reverse("owner_mail"),
            has_mail_server(),
        ),
        Step(
            _("Members"),
            _("Import your member list, then invite everyone on it."),
            reverse("owner_invitations" if has_members else "owner_import"),
            has_members and not uninvited.exists(),
        ),
        Step(
            _("A first club night"),
            _("Pick an evening. The site seats whoever comes, round after round."),
            reverse("new_tournament"),
            Tournament.objects.exists(),
        ),
    ]
