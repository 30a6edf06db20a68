"""What the club adds to the lobby and to the owner's settings."""

from typing import Any

from django import template
from django.template import Context

from accounts.adapters import OFFER_EMAIL
from accounts.permissions import member_of
from accounts.queries import site_settings_for
from fairtable.club.checklist import club_link_for, steps_to_show
from fairtable.foundation.mail import gate
from fairtable.foundation.mail.queries import can_send_mail
from fairtable.hosting.offsite import state

register = template.Library()
register.simple_tag(gate.is_held, name="is_held_after_restore")
register.simple_tag(state.is_key_unconfirmed, name="is_backup_key_unconfirmed")


@register.inclusion_tag("club/checklist.html", takes_context=True)
def checklist(context: Context) -> dict[str, Any]:
    member = member_of(request := context["request"])
    if not (member and member.is_owner):
        return {}
    steps = steps_to_show(site := site_settings_for(request))
    can_be_joined = bool(steps) and site.sign_up != site.SignUp.CLOSED
    return {"steps": steps, **(club_link_for(request) if can_be_joined else {})}


@register.inclusion_tag("club/email_offer.html", takes_context=True)
def email_offer(context: Context) -> dict[str, Any]:
    member = member_of(request := context["request"])
    if member and not member.email and request.session.get(OFFER_EMAIL):
        return {"is_offered": True, "can_send_mail": can_send_mail()}
    return {}
