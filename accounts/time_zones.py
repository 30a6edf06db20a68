from functools import cache
from importlib.resources import files
from unicodedata import normalize

from babel import Locale, localedata
from babel.core import get_global
from django.utils.translation import get_language, to_locale


@cache
def time_zones() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="ascii").split())


def zone_choices(*chosen: object) -> list[tuple[str, str]]:
    """For a form. A zone that was chosen under an older name, as browsers give, is offered too."""
    others = [(zone, zone_name(zone)) for zone in time_zones() if zone in chosen]
    usual = _usual_choices(get_language())
    return [*(each for each in others if each not in usual), *usual]


def zone_name(zone: str) -> str:
    """In the reader's language, such as “Londres, Royaume-Uni”."""
    name = to_locale(get_language())
    locale = Locale.parse(name if localedata.exists(name) else "en")
    known_as = get_global("zone_aliases").get(zone, zone)
    city = zone.rpartition("/")[2].replace("_", " ")
    city = locale.time_zones.get(known_as, {}).get("city", city)
    country = locale.territories.get(_countries().get(zone, ""), city)
    return str(city if country == city else f"{city}, {country}")


@cache
def _usual_choices(_language: str) -> list[tuple[str, str]]:
    named = ((zone, zone_name(zone)) for zone in _countries())
    return [("UTC", "UTC"), *sorted(named, key=lambda each: normalize("NFD", each[1]).casefold())]


@cache
def _countries() -> dict[str, str]:
    """By each zone's present name."""
    lines = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {zone: country for country, _place, zone, *_remarks in rows}
