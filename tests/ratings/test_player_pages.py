from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Member
from fairtable.play import actions as play
from fairtable.presence.models import Presence
from fairtable.ratings.actions import void_games
from tests.support.results import figures, finished, set_rating, signed_in


@pytest.fixture
def north(new_member):
    return new_member()


@pytest.fixture
def east(north, new_member):
    return new_member()


def ranked(member, elo, rated_games=5, days_ago=0):
    last = timezone.now() - timedelta(days=days_ago)
    return set_rating(member, elo=elo, rated_games=rated_games, last_rated_at=last)


def listed(client, query=""):
    return [past.table for past in client.get(f"/players/north/?{query}").context["past_games"]]


def test_the_api_gives_a_members_presence(north):
    assert figures(north)["presence"] == "offline"
    Presence.objects.create(member=north, seen_at=timezone.now(), acted_at=timezone.now())
    assert figures(north)["presence"] == "active"


@pytest.mark.parametrize("path", ["/players/nobody/", "/api/players/a%01b", "/leaderboards/chess/"])
def test_what_does_not_exist_is_not_found(client, db, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("path", ["/players/", "/players/north/", "/leaderboards/", "/reputation/"])
def test_nonsense_in_the_address_is_survived(north, path):
    nonsense = dict.fromkeys(["q", "game", "result", "opponent"], "\x01%") | {"page": "9" * 30}
    assert signed_in(north).get(path, nonsense).status_code == 200


def test_the_history_is_filtered_and_paged_newest_first(client, north, east, new_member, new_game):
    lost = finished(new_member(), north)
    left = new_game([north, new_member(), new_member()])
    for player in [north, next(each for each in left.players if each != north)]:
        play.leave(player, left.id)
    won = [finished(north, east) for _ in range(16)][::-1]
    assert listed(client, "result=lost") == [left.table, lost]
    assert listed(client, "result=left&game=acquire") == [left.table]
    assert listed(client, "opponent=east") == won[:15]
    assert listed(client, "page=2") == [won[15], left.table, lost]


def test_a_draw_is_not_a_win(client, north, east, new_member):
    drawn = finished(north, east, ranks=[1, 1])
    page = client.get(north.get_absolute_url()).text
    assert '<span class="badge">Draw</span>' in page
    assert "It is a draw." in client.get(f"/tables/{drawn.id}/result/").text
    shared = finished(north, east, new_member(), ranks=[1, 1, 3])
    assert (listed(client, "result=won"), listed(client, "result=drawn")) == ([shared], [drawn])
    assert "Shared the win" in client.get(north.get_absolute_url()).text


def test_a_history_gives_away_neither_a_private_table_nor_who_sat_there(north, east, new_member):
    table = finished(north, east, private=True)
    stranger = signed_in(new_member())
    page = stranger.get("/players/north/").text
    assert "At a private table" in page
    assert table.id not in page
    assert "/players/east/" not in page
    assert listed(stranger, "opponent=east") == []
    assert table.id in signed_in(east).get("/players/north/?opponent=east").text


def test_a_profile_shows_your_record_against_that_member(north, east, new_member):
    south = new_member()
    finished(south, east, north)
    finished(east, north)
    finished(north, south, east)
    finished(north, east, ranks=[1, 1])
    finished(east, south)
    void_games(north, [finished(north, east).id])
    against = signed_in(east).get("/players/north/").context["against"]
    assert against == {"ahead": 2, "level": 1, "behind": 1, "games": 4}


def test_the_leaderboard_is_for_active_members_with_enough_games(north, east, new_member):
    ranked(north, 1600), ranked(east, 1600)
    best = ranked(new_member(), 1700)
    ranked(new_member(), 2000, rated_games=4)
    ranked(new_member(), 2000, days_ago=91)
    for gone in ["suspended_until", "removed_at", "deleted_at"]:
        member = ranked(new_member(), 2000)
        Member.objects.filter(pk=member.pk).update(**{gone: timezone.now() + timedelta(days=1)})
    answer = signed_in(east).get("/leaderboards/acquire/")
    assert [rating.member for _place, rating in answer.context["leaders"]] == [best, north, east]
    assert "You are number 3" in answer.text


def test_a_search_puts_the_exact_name_first(client, north, east, new_member):
    longer = new_member("Northern_light")
    assert list(client.get("/players/?q=NORTH").context["members"]) == [north, longer]


@pytest.mark.parametrize(
    ("path", "most"),
    [("/players/east/", 7), ("/leaderboards/", 3), ("/players/", 2), ("/reputation/", 3)],
)
def test_a_page_makes_no_more_queries_as_the_site_grows(north, east, new_member, path, most):
    browser = signed_in(ranked(north, 1500))

    def queries_of(path):
        browser.get(path)
        with CaptureQueriesContext(connection) as queries:
            browser.get(path)
        return len(queries)

    def queries_after(games):
        for _game in range(games):
            finished(north, east, ranked(new_member(), 1500))
        return queries_of(path) - queries_of("/no-such-page/")  # less what every page needs

    assert 0 < queries_after(1) == queries_after(6) <= most
