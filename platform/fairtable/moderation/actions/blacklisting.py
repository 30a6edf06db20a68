"""The blacklist, and the venues that it never touches."""

from ipaddress import ip_network

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.refused import Refused
from fairtable.foundation.texts import checked
from fairtable.moderation import addresses
from fairtable.moderation.actions import audit, sanctioning
from fairtable.moderation.address_filter import address_filter
from fairtable.moderation.models import Deed, Kind, Measure, Sanction, Venue
from games.messages import say


def measure(address: str, days: int | None, own_address: str | None) -> Measure:
    """A checked, unsaved measure that blacklists the address."""
    network = addresses.network_from(address)
    if own_address and _holds(network, own_address):
        raise Refused("lockout", _("That would lock you out: your own address is in it."))
    for venue in Venue.objects.all():
        if _holds(venue.network, network):
            message = _("That address belongs to the trusted venue “%(name)s”.")
            raise Refused("trusted", message % {"name": venue.name})
    until = None if days is None else sanctioning.in_days(days)
    return Measure(kind=Kind.BLACKLIST, network=network, until=until)


@transaction.atomic
def blacklist(
    moderator: Member,
    address: str,
    rule: str,
    statement: str,
    *,
    days: int | None = None,
    own_address: str,
) -> Sanction:
    require(moderator, Audience.MODERATOR)
    sanction = Sanction(moderator=moderator, rule=rule, statement=statement)
    return sanctioning.give(sanction, [measure(address, days, own_address)])


@transaction.atomic
def unblock(address: str) -> list[str]:
    """For `fairtable unban`: end every entry that overlaps this address or range."""
    network = ip_network(addresses.network_from(address))
    found = [
        each for each in Measure.objects.blacklist() if network.overlaps(ip_network(each.network))
    ]
    for each in found:
        sanctioning.end_early(None, each)
    return [each.network for each in found]


@transaction.atomic
def trust(owner: Member, address: str, name: str) -> Venue:
    require(owner, Audience.OWNER)
    venue, _is_new = Venue.objects.update_or_create(
        network=addresses.network_from(address),
        defaults={"name": checked(name, Venue.LONGEST_NAME)},
    )
    _record(Deed.TRUSTED, owner, venue)
    return venue


@transaction.atomic
def distrust(owner: Member, venue: Venue) -> None:
    require(owner, Audience.OWNER)
    _record(Deed.DISTRUSTED, owner, venue)
    venue.delete()


def _record(deed: Deed, owner: Member, venue: Venue) -> None:
    audit.record(deed, owner, details=[say("“%(name)s”", name=venue.name)])
    transaction.on_commit(address_filter.load)


def _holds(network: str, inner: str) -> bool:
    (first, last), (inner_first, inner_last) = addresses.span(network), addresses.span(inner)
    return first <= inner_first and inner_last <= last
