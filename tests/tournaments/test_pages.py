import csv
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fairtable.moderation.evidence import Pointer, gather
from fairtable.talk.chat.actions import post_line
from fairtable.tournaments.models import Tournament
from tests.support.results import signed_in
from tests.support.tournaments import events_in, people

FORM = {
    "name": "Thursday",
    "format": "swiss",
    "table_size": 4,
    "speed": "fast",
    "time_zone": "Europe/Paris",
    "points": "even",
    "break_seconds": 120,
}


def test_the_form_reads_the_time_in_its_zone_and_keeps_what_was_typed(organiser):
    day, client = timezone.now().date() + timedelta(days=9), signed_in(organiser)
    form = FORM | {"day": day, "time": "19:30", "points": "own", "own_points": "1 2,5 3 4"}
    page = client.post("/tournaments/new/?game=acquire", form).text
    assert "The points must go down" in page
    assert 'value="1 2,5 3 4"' in page
    client.post("/tournaments/new/?game=acquire", form | {"own_points": "5 2,5 1 0"})
    made = Tournament.objects.get()
    assert made.points == [5, 2.5, 1, 0]
    assert made.starts_at.astimezone(ZoneInfo("Europe/Paris")).isoformat()[:16] == f"{day}T19:30"

    page = client.get(f"/tournaments/{made.id}/edit/").text
    assert all(f'value="{value}"' in page for value in ("19:30", day, "5 2.5 1 0"))
    client.post(f"/tournaments/{made.id}/edit/?game=-", FORM | {"game_name": "Go"})
    made.refresh_from_db()
    assert (made.game_name, made.is_elsewhere, made.starts_at) == ("Go", True, None)


def test_a_plain_member_can_use_none_of_the_organisers_pages(contest):
    night = contest(4, previews_seating=True).start()
    client, entry = signed_in(night.players[0]), night.entry(night.players[1]).pk
    for path in (
        *("edit", "manage", "start", "rounds/1/seat", "tables/1/score", "tables/1/result"),
        f"seatings/{night.card.proposed.row.pk}/publish",
        *(
            f"entries/{entry}/{verb}"
            for verb in ("withdraw", "admit", "here", "away", "division/1")
        ),
    ):
        assert client.post(f"/tournaments/{night.id}/{path}/").status_code == 403, path
    assert "Table 1" not in client.get(f"/tournaments/{night.id}/").text


def test_names_stay_text_in_the_csv(contest, new_member):
    night = contest([new_member(name) for name in ("-2-3", "007", "true", "Zoé")], rounds=1)
    night.start().play_to_the_end()
    answer = Client().get(f"/tournaments/{night.id}/standings.csv")
    rows = csv.DictReader(answer.content.decode("utf-8-sig").splitlines())
    assert [(row["rank"], row["name"], row["points"]) for row in rows] == [
        ("1", "'-2-3", "4"),
        ("2", "'007", "3"),
        ("3", "'true", "2"),
        ("4", "Zoé", "1"),
    ]


def test_a_weekly_nights_calendar_keeps_its_text_and_its_moment(contest):
    zone = ZoneInfo("Europe/Paris")
    starts_at = (datetime.now(zone) + timedelta(days=2)).replace(microsecond=0)
    name, text = "Chips; dips, and more", "One\r\nEND:VEVENT"
    night = contest(
        name=name, description=text, starts_at=starts_at, weekly=True, time_zone=zone.key
    )
    [event] = events_in(Client().get(f"/tournaments/{night.id}/calendar.ics").content)
    assert (event["summary"], event["dtstart"].dt) == (name, starts_at)


def test_a_members_feed_opens_by_its_secret_alone_until_it_is_renewed(contest):
    soon = timezone.now() + timedelta(days=1)
    night, _other = contest(1, starts_at=soon), contest(name="Other", starts_at=soon)
    client = signed_in(night.players[0])
    link = re.search(r"/calendars/\S+\.ics", client.post("/settings/calendar/", follow=True).text)[
        0
    ]
    events = events_in(Client().get(link).content)
    assert [event["summary"] for event in events] == ["Thursday"]
    client.post("/settings/calendar/")
    assert Client().get(link).status_code == 404


def test_the_lobby_shows_what_is_coming_and_a_profile_its_trophies(contest, client):
    contest(name="Next week")
    over = contest(3, game="acquire", name="Last week", rounds=1).start().play_to_the_end()
    lobby = client.get("/").text
    assert "Next week" in lobby
    assert "Last week" not in lobby
    assert "First place" in client.get(over.players[0].get_absolute_url()).text
    result = client.get(f"/tables/{over.tables[0].row.game_id}/result/").text
    assert f"/tournaments/{over.id}/" in result


def test_a_tournaments_chat_is_its_own_and_can_be_reported(contest, client):
    night = contest(2)
    line = post_line(night.players[0], night.tournament.room_id, "Who is bringing cake?")
    post_line(night.players[1], None, "Lobby talk")
    page = client.get(f"/tournaments/{night.id}/").text
    assert "cake" in page
    assert "Lobby talk" not in page
    evidence = gather(night.players[1], night.players[0], Pointer(line=line.pk))
    assert [quote["text"] for quote in evidence.quotes] == [line.text]


@pytest.mark.slow
def test_a_page_costs_as_many_queries_for_twenty_as_for_four(contest):
    counts = []
    for players in (4, 20):
        night = contest(players, game="acquire").start()
        night.play_round()
        client = signed_in(people(night.tables[0])[0])
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            assert "Go to your table" in client.get(f"/tournaments/{night.id}/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_organiser_types_scores_and_a_corrected_score_moves_the_places(contest, organiser):
    night, client = contest(2, rounds=1).start(), signed_in(organiser)
    [table] = night.tables
    path = f"/tournaments/{night.id}/tables/{table.row.pk}/result/"
    first, second = (f"score_{player.place.pk}" for player in table.players)
    client.post(path, {first: 30, second: 20})
    assert list(night.points) == people(table)
    assert not re.search(r'value="\d" selected', client.get(path).text)
    assert "To correct it, say why." in client.post(path, {first: 3, second: 20}).text
    client.post(path, {first: 3, second: 20, "reason": "A slip"})
    assert list(night.points) == people(table)[::-1]


def test_the_organisers_tools_keep_what_was_typed_when_they_refuse(contest, organiser, new_member):
    night, client = contest(2), signed_in(organiser)
    path = f"/tournaments/{night.id}/manage/"
    page = client.post(path, {"tool": "add", "add-name": "Nobody"}).text
    assert "No member has that name." in page
    assert 'value="Nobody"' in page
    late = new_member("Nobody")
    client.post(path, {"tool": "add", "add-name": "nobody"})
    assert late in night.standings
