import pytest

from fairtable.demo.cast import create_cast
from fairtable.demo.tournaments import hold_tournaments
from fairtable.tournaments.models import Tournament


@pytest.mark.slow
def test_the_demo_has_a_league_under_way_and_a_night_coming(db, client):
    hold_tournaments(create_cast("unused"))
    assert sorted(Tournament.objects.values_list("format", "state")) == [
        ("knockout", "open"),
        ("league", "running"),
        ("night", "finished"),
        ("night", "open"),
    ]
    league = Tournament.objects.get(format="league")
    page = client.get(league.get_absolute_url()).text
    assert "Round 3 of 5" in page
    assert "Rounds to come" in page
    season = Tournament.objects.get(format="night", state="open").season
    assert "sample_member" in client.get(season.get_absolute_url()).text
    assert "sample_member" in client.get(f"{season.get_absolute_url()}standings.csv").text
    assert "Check-in opens 30 minutes" in client.get("/help/tournaments/").text
