import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.utils import timezone
from PIL import Image

from accounts.actions import change_site
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions import TableRequest
from fairtable.lobby.actions.blocking import block
from fairtable.meetings.models import Meeting, key_of
from fairtable.pages.home import MOST_FACES
from fairtable.presence import actions as presence
from fairtable.tables.speeds import TimeControl
from fairtable.talk.friends.actions import befriend


def test_a_visitor_sees_public_tables_and_games_but_no_private_one(client, new_member, new_game):
    waiting = lobby.open_table(new_member(), TableRequest("acquire", 4))
    hidden = lobby.open_table(new_member(), TableRequest("acquire", 4, private=True))
    game, hidden_game = new_game(2), new_game(2, private=True)
    page = client.get("/").text
    assert f'href="/tables/{waiting.id}/"' in page
    assert f'href="/tables/{game.id}/"' in page
    assert hidden.id not in page
    assert hidden_game.id not in page
    assert "3 free seats" in page


def test_a_member_finds_their_own_table_once_even_if_it_is_private(signed_in, new_member):
    north = new_member()
    tables = [lobby.open_table(north, TableRequest("acquire", 4, private=p)) for p in (True, False)]
    page = signed_in(north).get("/").text
    assert [page.count(f'id="table-{table.id}"') for table in tables] == [1, 1]
    assert ("/join/" in page, page.count("Not started yet")) == (False, 2)


def test_a_table_shows_its_own_clock_and_conditions_before_anyone_joins(client, new_member):
    asked = TableRequest(
        "acquire", 4, clock=TimeControl(600, 20, 90, 60), min_reputation=70, max_elo=1600
    )
    lobby.open_table(new_member(), asked)
    page = client.get("/lobby/tables/").text
    assert "10 min at the start, 20 sec added each turn, 90 sec for one move, 1 min of" in page
    assert "Reputation 70 or more" in page
    assert "Elo 1600 or less" in page


def test_members_who_are_here_are_shown_with_their_presence(client, new_member):
    north, east, _south = new_member(), new_member(), new_member()
    presence.record(acted=[north.pk], seen=[east.pk])
    page = client.get("/").text
    assert f'data-presence="active" data-member="{north.pk}"' in page
    assert f'data-presence="inactive" data-member="{east.pk}"' in page
    assert "south" not in page


def test_the_owners_name_and_welcome_stay_text(client, db):
    change_site(name="Dice & <Cups>", welcome="<script>hello</script>")
    page = client.get("/").text
    assert "Dice &amp; &lt;Cups&gt;" in page
    assert "&lt;script&gt;hello" in page


def test_the_site_can_be_put_on_a_home_screen_under_its_own_name(client, db):
    change_site(name="Dice & Cups")
    assert 'rel="manifest" href="/site.webmanifest"' in client.get("/").text
    manifest = client.get("/site.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ("Dice & Cups", "standalone")
    [icon] = manifest["icons"]
    with Image.open(finders.find(icon["src"].removeprefix(settings.STATIC_URL))) as picture:
        assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_readers_share_the_drawn_cards_yet_see_a_change_at_once(
    client, signed_in, new_member, django_assert_num_queries
):
    table = lobby.open_table(new_member(), TableRequest("acquire", 4))
    assert "3 free seats" in client.get("/lobby/tables/").text
    with django_assert_num_queries(2):
        assert "/join/" not in client.get("/lobby/tables/").text
    lobby.join(new_member(), table.id)
    assert "2 free seats" in client.get("/lobby/tables/").text
    for_a_member = signed_in(new_member()).get("/lobby/tables/").text
    assert f"/tables/{table.id}/join/" in for_a_member
    assert "csrfmiddlewaretoken" not in for_a_member


def test_only_the_member_who_blocked_someone_is_warned_about_their_table(signed_in, new_member):
    north, east, south = new_member(), new_member(), new_member()
    lobby.open_table(north, TableRequest("acquire", 4))
    block(east, north)
    pages = [signed_in(member).get("/lobby/tables/").text for member in (south, east, south)]
    assert ["You have blocked north." in page for page in pages] == [False, True, False]


def test_friends_come_first_among_those_here_and_the_rest_are_counted(signed_in, new_member):
    viewer, friend, *others = map(new_member, ("viewer", "zoe", "ann", "bob", "cyd"))
    befriend(viewer, friend)
    befriend(friend, viewer)
    presence.record(seen=[friend.pk], acted=[each.pk for each in (viewer, *others)])
    here = signed_in(viewer).get("/lobby/tables/?part=present").text
    assert re.findall(r'href="/players/(\w+)/"', here) == ["zoe", "ann", "bob", "cyd"]
    assert (here.count('title="Your friend"'), "more. Find a member" in here) == (1, False)
    presence.record(seen=[new_member().pk for _ in range(MOST_FACES)])
    assert "And 4 more." in signed_in(viewer).get("/lobby/tables/?part=present").text


def test_elo_shows_only_at_a_rated_table(client, new_member):
    lobby.open_table(new_member(), TableRequest("acquire", 4, rated=False))
    assert "Elo 1500" not in client.get("/lobby/tables/").text
    lobby.open_table(new_member(), TableRequest("acquire", 4))
    assert client.get("/lobby/tables/").text.count("Elo 1500") == 1


def test_the_next_meeting_leads_what_is_coming_up(client, new_member, clock):
    owner, now = new_member(is_owner=True), timezone.now()
    for name, days in (("Past", [-2]), ("Later", [9]), ("Poll", [3, 4])):
        dates = [now + timedelta(days=each) for each in days]
        keys = [key_of(each) for each in dates]
        Meeting.objects.create(name=name, organiser=owner, date_keys=keys, last_at=dates[-1])
    page = client.get("/lobby/tables/?part=agenda").text
    assert re.findall(r">(\w+)</a></h3>", page) == ["Poll", "Later"]
    assert (page.count("Vote on the date"), page.count("<time")) == (1, 1)


def test_the_lobby_takes_ten_queries_however_busy(
    signed_in, new_member, new_game, django_assert_num_queries
):
    north = new_member()
    client = signed_in(north)
    for _ in range(2):
        host = new_member()
        presence.record(acted=[host.pk])
        lobby.invite(host, lobby.open_table(host, TableRequest("acquire", 4)).id, north)
        new_game([north, host], computer_players=1)
        client.get("/")  # draws the new cards, for everyone
        with django_assert_num_queries(10):
            assert f"{host.name} invites you to play Acquire." in client.get("/").text


@pytest.mark.parametrize("setting", [{"hides_reputation": True}, {"sign_up": "closed"}])
def test_a_card_follows_the_owners_settings_at_once(signed_in, new_member, setting):
    lobby.open_table(new_member(), TableRequest("acquire", 4))
    client = signed_in(new_member())
    assert "Reputation" in client.get("/lobby/tables/").text
    change_site(members_only=True, **setting)
    assert "Reputation" not in client.get("/lobby/tables/").text
