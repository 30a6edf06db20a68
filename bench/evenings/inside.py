"""Fills a site, and times its pages. It is run by its path, in the Python of the checkout measured.

So it imports no other part of the benchmark, and skips meetings and plays where there are none.
"""

import gc
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from importlib.util import find_spec
from random import Random
from statistics import median
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "fairtable.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.actions import create_member, create_token  # noqa: E402
from accounts.models import Member  # noqa: E402
from fairtable.cli import CALM_COLLECTOR  # noqa: E402
from fairtable.lobby.actions import TableRequest  # noqa: E402
from fairtable.tournaments.actions import announcing, organising  # noqa: E402
from fairtable.tournaments.actions.announcing import GameElsewhere, TournamentRequest  # noqa: E402
from fairtable.tournaments.models import Entry, Place, RoundTable, Tournament  # noqa: E402

MEMBERS, REPEATS = 502, 5
BOXED = GameElsewhere("Carcassonne")
Route = Callable[[], Any]

chance = Random(0)


class Club:
    def __init__(self) -> None:
        call_command("migrate", verbosity=0)
        with transaction.atomic():
            self.owner = create_member("secretary", is_owner=True)
            self.members = [create_member(f"p_{number}") for number in range(MEMBERS)]
        self.browser = self.browser_of(self.owner)

    def browser_of(self, member: Member) -> Client:
        browser = Client(headers={"host": "localhost"})
        browser.force_login(member)
        return browser

    def tournament(self, players: int, format: str, game: Any = BOXED, **asked: Any) -> Tournament:
        request = TournamentRequest("Cup", game, format, **{"table_size": 4, **asked})
        tournament = announcing.announce(self.owner, request)
        Entry.objects.bulk_create(
            Entry(tournament=tournament, member=member, is_checked_in=True, is_program=True)
            for member in self.members[:players]
        )
        return tournament

    @transaction.atomic
    def played(self, players: int, rounds: int, *, is_over: bool, season: str = "") -> Tournament:
        """A night at real tables of four. If it is not over, its last round has no result yet."""
        night = self.tournament(players, "night", rounds=rounds, season=season)
        night.state, night.started_at = "finished" if is_over else "running", timezone.now()
        night.ended_at = night.started_at if is_over else None
        night.save()
        entries = list(night.entries.all())
        for number in range(1, rounds + 1):
            state = "over" if is_over or number < rounds else "playing"
            round = night.seated_rounds.create(number=number, state=state, begins_at=timezone.now())
            tables = RoundTable.objects.bulk_create(
                RoundTable(round=round, number=at + 1, state=state) for at in range(players // 4)
            )
            places = [
                Place(round=round, table=tables[at // 4], entry=entry, turn=at % 4)
                for at, entry in enumerate(chance.sample(entries, players))
            ]
            for place in places if state == "over" else ():
                place.rank, place.score = (
                    place.turn + 1,
                    100 - 20 * place.turn - chance.randrange(20),
                )
            Place.objects.bulk_create(places)
        return night

    def get(self, path: str) -> Route:
        return partial(self.browser.get, path)

    def post(self, path: str, **fields: Any) -> Route:
        return partial(self.browser.post, path, fields)


def results_to_type(night: Tournament) -> Iterator[tuple[str, dict[str, int]]]:
    for table in RoundTable.objects.filter(round__tournament=night, state="playing"):
        scores = {f"score_{place.pk}": chance.randrange(100) for place in table.places.all()}
        yield f"{night.get_absolute_url()}tables/{table.pk}/result/", scores


def tournament_routes(club: Club, scale: int) -> Iterator[tuple[str, Route]]:
    night = club.played(32 * scale, 3, is_over=False)
    url, results = night.get_absolute_url(), results_to_type(night)
    yield "A tournament of 32: its page", club.get(url)
    yield "its projector", club.get(f"{url}projector/")
    yield "its organiser's tools", club.get(f"{url}manage/")
    yield "in the API", club.get(f"/api/tournaments/{night.id}")
    yield "its spreadsheet", club.get(f"{url}standings.xlsx")
    yield "typing a result", lambda: club.browser.post(*next(results))
    yield (
        "entering one",
        club.post(f"{club.tournament(32 * scale, 'swiss').get_absolute_url()}join/"),
    )
    nights = [club.played(16, 3, is_over=True, season=f"S{scale}") for _ in range(scale * 26 // 5)]
    yield "A season of 5 nights, or 52", club.get(f"/seasons/{nights[0].season_id}/")
    yield "The list of tournaments", club.get("/tournaments/")


def meeting_routes(club: Club, scale: int) -> Iterator[tuple[str, Route]]:
    from fairtable.meetings.actions import announcing
    from fairtable.meetings.models import Reply

    days = [timezone.now() + timedelta(days=day) for day in range(1, 5)]
    meeting = announcing.announce(club.owner, announcing.MeetingRequest("Autumn", days))
    url, keys = meeting.get_absolute_url(), meeting.date_keys
    Reply.objects.bulk_create(
        Reply(meeting=meeting, member=member, answers=dict.fromkeys(keys, "yes"))
        for member in club.members[: 24 * scale]
    )
    yield "A poll of 24: its page", club.get(url)
    yield "answering", club.post(f"{url}answer/", answer=f"{keys[0]}:maybe")
    announcing.fix_date(club.owner, meeting.id, keys[0])
    night = announcing.open_rounds(club.owner, meeting.id)
    night.entries.update(is_checked_in=True)
    yield "A mixed night of 24: its page", club.get(night.get_absolute_url())
    yield "proposing tables", club.post(f"{night.get_absolute_url()}proposals/")
    club.browser.post("/settings/calendar/")
    link = (
        club.browser.get("/settings/calendar/").text.partition("/calendars/")[2].partition('"')[0]
    )
    yield "The organiser's calendar feed", club.get(f"/calendars/{link}")


def play_routes(club: Club, scale: int) -> Iterator[tuple[str, Route]]:
    from fairtable.play_log.models import Play, Player, Title

    today = timezone.localdate()
    titles = Title.objects.bulk_create(Title(name=f"Game {n}") for n in range(20 * scale))
    plays = Play.objects.bulk_create(
        Play(title=chance.choice(titles), date=today, ending="places", logged_by=club.owner)
        for _play in range(500 * scale - Play.objects.count())
    )
    Player.objects.bulk_create(
        Player(play=play, member=member, rank=rank, has_won=rank == 1)
        for play in plays
        for rank, member in enumerate([club.owner, *chance.sample(club.members[:60], 3)], start=1)
    )
    yield "A log of 500 plays: its page", club.get("/plays/")
    yield "one player's", club.get("/plays/?player=secretary")
    yield "one game's", club.get(titles[0].get_absolute_url())
    yield "its form", club.get("/plays/new/")
    yield "its spreadsheet, with every play", club.get("/plays/plays.xlsx")


def cpu_ms(work: Route) -> float:
    """With that of any child process."""
    began = time.process_time() + sum(os.times()[2:4])
    if getattr(answer := work(), "status_code", 200) not in (200, 302):
        raise SystemExit(f"{answer.request['PATH_INFO']} answered {answer.status_code}")
    return 1000 * (time.process_time() + sum(os.times()[2:4]) - began)


def pages(club: Club) -> dict[str, list[str]]:
    figures: dict[str, list[str]] = {}
    others = (meeting_routes, play_routes) if find_spec("fairtable.meetings") else ()
    for scale in (1, 10):
        for routes in (tournament_routes, *others):
            for name, route in routes(club, scale):
                with CaptureQueriesContext(connection) as queries:
                    first = cpu_ms(route)
                count = len(queries)
                usual = median(cpu_ms(route) for _ in range(REPEATS)) if first < 400 else first
                figures.setdefault(name, []).append(f"{usual:.0f} ms, {count} queries")
    return figures


def leagues(club: Club) -> dict[str, list[str]]:
    figures = {}
    for game, size in (("acquire", 4), ("reversi", 2)):
        league = club.tournament(200, "league", TableRequest(game, 0, "week"), table_size=size)
        took = cpu_ms(partial(organising.start, club.owner, league.id))
        figures[f"Starting a league of 200 at tables of {size}"] = [f"{took / 1000:.1f} s"]
    return figures


def for_a_server(club: Club) -> dict[str, Any]:
    night = club.played(200, 2, is_over=False)
    swiss = club.tournament(500, "swiss", TableRequest("reversi", 0), table_size=2)
    browsers = [club.browser, *map(club.browser_of, club.members[:200])]
    name = settings.SESSION_COOKIE_NAME
    return {
        "night": night.get_absolute_url(),
        "results": list(results_to_type(night)),
        "swiss": swiss.id,
        "cookies": [f"{name}={browser.cookies[name].value}" for browser in browsers],
        "tokens": [create_token(member, "bench") for member in (club.owner, *club.members[-2:])],
    }


if __name__ == "__main__":
    gc.set_threshold(*CALM_COLLECTOR)  # as in a web process
    json.dump(globals()[sys.argv[1]](Club()), sys.stdout)
