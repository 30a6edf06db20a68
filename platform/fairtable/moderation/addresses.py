"""Addresses and browsers as they are stored, and who shares one with whom.

Each is stored as a mark. Those of addresses sort, so a range is one index scan.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from http import HTTPStatus
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network

from django.db.models import Count, Max, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.refused import Refused
from fairtable.foundation.web.client_address import address_block, is_trusted
from fairtable.moderation.models import Sighting

WIDEST_RANGE = {4: 8, 6: 20}
IPV6_BLOCK_BITS = 64
_DEVICE = "d"
MOST_MARKS = 30
MOST_SIGHTINGS = 500


def mark_of_address(address: str) -> str:
    return _mark(ip_network(address_block(address)).network_address)


def mark_of_device(cookie: str) -> str:
    return _DEVICE + sha256(cookie.encode()).hexdigest()[: Sighting.MARK_LENGTH - 1]


def is_device(mark: str) -> bool:
    return mark.startswith(_DEVICE)


def _can_link_members(mark: str) -> bool:
    """Whether two members who share this mark may be one person. A trusted venue's says nothing."""
    return is_device(mark) or not is_trusted(address_of(mark))


def address_of(mark: str) -> str:
    number = int(mark[1:], 16)
    return address_block(str(IPv4Address(number) if mark[0] == "4" else IPv6Address(number)))


def span(network: str) -> tuple[str, str]:
    """The first and the last mark in a range."""
    parsed = ip_network(network)
    return _mark(parsed.network_address), _mark(parsed.broadcast_address)


def network_from(text: str) -> str:
    """The one spelling of an address or range that someone typed."""
    try:
        network = _widened(ip_network(text.strip(), strict=False))
    except ValueError:
        message = _("Write an address such as 203.0.113.7, or a range such as 2001:db8::/48.")
        raise Refused("bad_address", message, HTTPStatus.UNPROCESSABLE_ENTITY) from None
    if network.prefixlen < (widest := WIDEST_RANGE[network.version]):
        message = _("That range is too wide. The widest is /%(bits)d.") % {"bits": widest}
        raise Refused("too_wide", message, HTTPStatus.UNPROCESSABLE_ENTITY)
    return str(network).removesuffix("/32") if network.version == 4 else str(network)


def _widened(network: IPv4Network | IPv6Network) -> IPv4Network | IPv6Network:
    if isinstance(network, IPv4Network):
        return network
    if mapped := network.network_address.ipv4_mapped:
        return IPv4Network((mapped, network.prefixlen - 96))
    bits = min(network.prefixlen, IPV6_BLOCK_BITS)
    return IPv6Network((int(network.network_address), bits), strict=False)


def _mark(address: IPv4Address | IPv6Address) -> str:
    return f"{address.version}{int(address):032x}"


@dataclass
class Link:
    member: Member
    same_browser: bool = False
    addresses: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Whereabouts:
    address: str
    seen_at: datetime
    is_trusted: bool
    others: int
    names: list[str]


def marks_of(member_ids: Collection[int]) -> dict[int, set[str]]:
    """Leaves out trusted venues."""
    found: dict[int, set[str]] = defaultdict(set)
    seen = Sighting.objects.filter(member__in=member_ids).values_list("member", "mark")
    for member_id, mark in seen:
        if _can_link_members(mark):
            found[member_id].add(mark)
    return found


def count_independent(member_ids: Collection[int]) -> int:
    """Members joined by an address or a browser, even through a third, count as one."""
    seen = marks_of(member_ids)
    circles: list[set[str]] = []
    for member_id in member_ids:
        own = seen[member_id]
        joined = own.union(*(circle for circle in circles if circle & own))
        circles = [circle for circle in circles if not circle & own] + [joined]
    return len(circles)


def addresses_and_links(member: Member) -> tuple[list[Whereabouts], list[Link]]:
    """The member's latest addresses, and the accounts linked to theirs, browsers first."""
    own = list(member.sightings.order_by("-seen_at")[:MOST_MARKS])
    telling = [sighting.mark for sighting in own if _can_link_members(sighting.mark)]
    shared = Sighting.objects.filter(mark__in=telling).exclude(member=member)
    counts = dict(shared.values_list("mark").annotate(Count("id")))
    links: dict[int, Link] = {}
    names = defaultdict(list)
    latest = shared.select_related("member__presence").order_by("-mark", "-seen_at")
    for each in latest[:MOST_SIGHTINGS]:
        link = links.setdefault(each.member_id, Link(each.member))
        names[each.mark].append(each.member.name)
        if is_device(each.mark):
            link.same_browser = True
        else:
            link.addresses.append(address_of(each.mark))
    places = [
        Whereabouts(
            address_of(each.mark),
            each.seen_at,
            is_trusted=each.mark not in telling,
            others=counts.get(each.mark, 0),
            names=names[each.mark],
        )
        for each in own
        if not is_device(each.mark)
    ]
    return places, list(links.values())


def members_within(network: str) -> QuerySet[Member]:
    """Everyone whom blacklisting it would hit, the latest seen first."""
    seen = Member.with_guests.filter(sightings__mark__range=span(network))
    return seen.annotate(seen_at=Max("sightings__seen_at")).order_by("-seen_at", "pk")
