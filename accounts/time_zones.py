from functools import cache
from importlib.resources import files

_REGIONS = {
    "Africa",
    "America",
    "Antarctica",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
}


@cache
def time_zones() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="ascii").split())


def zones_to_offer() -> list[str]:
    return ["UTC", *sorted(zone for zone in time_zones() if zone.split("/")[0] in _REGIONS)]
