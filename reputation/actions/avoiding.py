"""The private list of people whom a member would rather not play with."""

from http import HTTPStatus

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.core.refused import Refused
from reputation.actions.ledger import editing
from reputation.models import Avoidance

MOST_AVOIDED = 500


@transaction.atomic
def avoid(member: Member, other: Member) -> None:
    if member == other:
        raise Refused("yourself", _("You cannot avoid yourself."), HTTPStatus.BAD_REQUEST)
    with editing([member.pk]):  # one member's requests take turns, so the limit holds
        if Avoidance.objects.filter(member=member).exclude(avoided=other).count() >= MOST_AVOIDED:
            message = _("Your avoid list holds %(most)s members at most. Take someone off first.")
            raise Refused(
                "avoid_list_full", message % {"most": MOST_AVOIDED}, HTTPStatus.TOO_MANY_REQUESTS
            )
        Avoidance.objects.get_or_create(member=member, avoided=other)


def stop_avoiding(member: Member, other: Member) -> None:
    Avoidance.objects.filter(member=member, avoided=other).delete()


def forget(member: Member) -> None:
    """For a deleted account. Its thumbs stay, since other members' scores rest on them."""
    Avoidance.objects.filter(Q(member=member) | Q(avoided=member)).delete()
