from django.utils import translation

from accounts.time_zones import zone_choices


def test_zones_are_named_and_sorted_in_the_readers_language():
    with translation.override("fr"):
        names = dict(zone_choices())
    assert names["Europe/London"] == "Londres, Royaume-Uni"
    assert names["Asia/Kolkata"] == "Calcutta, Inde"
    assert list(names).index("Europe/Vienna") > list(names).index("Europe/Warsaw")  # Varsovie


def test_an_older_name_is_offered_only_to_whoever_has_it():
    assert "Asia/Calcutta" not in dict(zone_choices("no/such", None))
    assert [zone for zone, _name in zone_choices("Asia/Calcutta", "UTC")][:2] == [
        "Asia/Calcutta",
        "UTC",
    ]
