"""Where a request really came from, and which ranges of addresses that lies in."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.http import HttpRequest

T = TypeVar("T")

UNKNOWN = "0.0.0.0"
_PROXY_HEADERS = (b"x-forwarded-for", b"x-real-ip", b"forwarded")

_parsed_address = lru_cache(maxsize=2**14)(ip_address)
_parsed_network = lru_cache(maxsize=2**14)(ip_network)


def client_address(request: HttpRequest) -> str:
    return address_behind_proxies(
        request.META.get("REMOTE_ADDR", ""), request.META.get("HTTP_X_FORWARDED_FOR", "")
    )


def address_of_connection(scope: dict[str, Any]) -> str:
    forwarded_for = (value for name, value in scope["headers"] if name == b"x-forwarded-for")
    return address_behind_proxies(_peer(scope), b",".join(forwarded_for).decode("latin-1"))


def is_own_machine(scope: dict[str, Any]) -> bool:
    """Straight from loopback, with no sign of a proxy: the operator's own programs."""
    if settings.TRUSTED_PROXIES or any(name in _PROXY_HEADERS for name, _ in scope["headers"]):
        return False
    peer = _parsed(_peer(scope))
    return peer is not None and peer.is_loopback


def _peer(scope: dict[str, Any]) -> str:
    return str((scope.get("client") or [""])[0])


def address_behind_proxies(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy appends one address to the header. Any earlier ones may be forged."""
    hops = [*forwarded_for.split(","), peer]
    claimed = hops[-1 - settings.TRUSTED_PROXIES] if len(hops) > settings.TRUSTED_PROXIES else ""
    return str(_parsed(claimed) or _parsed(peer) or UNKNOWN)


def address_block(address: str) -> str:
    """What counts as one address: whoever has an IPv6 address has the whole /64 around it."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


class Networks(Generic[T]):
    """Ranges in memory, each with a value. A look-up costs a step for each size of range."""

    def __init__(self, entries: Iterable[tuple[str, T]] = ()) -> None:
        self.replace(entries)

    def replace(self, entries: Iterable[tuple[str, T]]) -> None:
        by_size: dict[tuple[int, int], dict[int, list[T]]] = {}
        for text, value in entries:
            network = _parsed_network(text)
            free_bits = network.max_prefixlen - network.prefixlen
            same_size = by_size.setdefault((network.version, free_bits), {})
            same_size.setdefault(int(network.network_address) >> free_bits, []).append(value)
        self._by_size = by_size  # in one step, since other threads are reading

    def around(self, address: str) -> Iterator[T]:
        """The values of the ranges that hold this address."""
        for (version, free_bits), ranges in self._by_size.items():
            parsed = _parsed_address(address.partition("/")[0])
            if parsed.version == version:
                yield from ranges.get(int(parsed) >> free_bits, ())


# The owner's trusted venues. Moderation stores them, and keeps this copy fresh in web processes.
venues: Networks[bool] = Networks()


def is_trusted(address: str) -> bool:
    """Takes what `client_address` or `address_block` gave. Makes no query."""
    return any(venues.around(address))
