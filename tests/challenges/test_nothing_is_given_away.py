"""Every route of a table is walked, so that a new one is held to this too."""

import pytest
from django.test import Client

from accounts.models import Member
from fairtable.challenges import queries
from fairtable.foundation.refused import Refused
from fairtable.play import actions as play
from fairtable.reviews.models import Review
from fairtable.tables.models import Table
from fairtable.talk.chat.actions import post_line
from fairtable.wiring.api import api
from games.tools.registry import GAMES
from tests.challenges.tries import Try
from tests.moderation.desk import case_about
from tests.support.results import signed_in
from tests.support.routes import routes

OFFERED = [key for key, game in GAMES.items() if game.about.has_daily_challenge]
SPOILER = "Keep the sixes"
TRYING_AGAIN = {"version": 0, "seat": 0, "level": "normal"}


def walk(client, game):
    """Each answer to each route that can name the table."""
    named = {"table_id": game.id, "place": game.id}
    for route in routes(api=api):
        parameters = route.pattern.count("%(")
        if parameters == 1 and any(f"%({name})" in route.pattern for name in named):
            for method in route.methods:
                body = {} if route.is_api else TRYING_AGAIN
                kind = {"content_type": "application/json"} if route.is_api else {}
                send = getattr(client, method.lower())
                arguments = () if method == "GET" else (body,)
                yield route.pattern, method, send(route.pattern % named, *arguments, **kind)
    for page in ("/report/", "/bugs/new/"):
        asked = {"table": game.id, "player": game.players[0].name, "move": 1}
        yield page, "GET", client.get(page, asked)


@pytest.fixture(params=OFFERED)
def finished(request, new_member):
    game = Try(new_member("ann"), request.param)
    game.play_to_the_end()
    post_line(game.players[0], game.id, SPOILER)
    return game


@pytest.mark.slow
def test_a_finished_try_gives_nothing_away_before_the_day_ends(finished, new_member, clock):
    playing, owner = new_member("bob"), new_member("cyd", is_owner=True)
    for viewer in (None, new_member("dee"), owner):
        sees_nothing_of_anothers_table(finished, viewer, tries=1)
    its_player_gets_no_seed_and_no_review(finished)
    Try(playing, finished.table.game).move()
    sees_nothing_of_anothers_table(finished, playing, tries=2)

    clock.move_to(queries.today().closes_at)
    client, table = signed_in(finished.players[0]), finished.table
    assert client.get(f"/api/tables/{table.id}/record").json()["seed"] == table.seed
    assert client.get(f"/api/tables/{table.id}/review").status_code == 202


def sees_nothing_of_anothers_table(finished, viewer, tries):
    table, client = finished.table, signed_in(viewer) if viewer else Client()
    answers = list(walk(client, finished))
    assert len(answers) > 60
    assert [each[:2] for each in answers if each[2].status_code == 200] == []
    assert client.get(f"/tables/{table.id}/picture.svg").status_code in (401, 403)
    secrets = (table.seed, SPOILER, *finished.log()[1:])
    assert [each[:2] for each in answers if any(s in each[2].text for s in secrets)] == []
    assert Table.objects.filter(seed=table.seed).count() == tries


def its_player_gets_no_seed_and_no_review(finished):
    table = finished.table
    answers = list(walk(signed_in(finished.players[0]), finished))
    assert [each[:2] for each in answers if table.seed in each[2].text] == []
    shown = {
        pattern.split(")s")[1] for pattern, _method, got in answers[:-2] if got.status_code == 200
    }
    assert {"", "/", "/log"} <= shown
    assert not shown & {"/record", "/record/", "/replay/", "/review"}
    assert (Review.objects.count(), Table.objects.filter(seed=table.seed).count()) == (0, 1)


def test_finishing_or_leaving_opens_the_others_tables_of_that_game_and_day(new_member, clock):
    ann, bob = new_member(), new_member()
    Try(bob).fill_the_sheet()
    clock.advance(days=1, sweep=False)
    game, own = Try(ann), Try(bob)
    with pytest.raises(Refused, match="once you have finished your own"):
        game.view(bob)
    play.leave(bob, own.id)
    assert game.view(bob)["game"]["dice"] == game.view(ann)["game"]["dice"]


def test_there_is_no_hint_and_no_take_back(new_member, client):
    game = Try(ann := new_member())
    game.move()
    client.force_login(ann)
    assert client.post(f"/api/tables/{game.id}/hint").json()["code"] == "no_hints"
    assert not game.view(ann)["can_take_back"]
    assert not game.table.has_take_backs(is_rated=False)


def test_a_report_shows_a_moderator_no_log_until_the_day_is_over(new_member, client, clock):
    ann, bob, judge = new_member(), new_member(), new_member()
    Member.objects.filter(pk=judge.pk).update(is_moderator=True)
    game, _own = Try(ann).fill_the_sheet(), Try(bob).fill_the_sheet()
    page = case_about(ann, bob, "unsporting", table=game.id).get_absolute_url()
    client.force_login(judge)
    assert game.log()[1] not in client.get(page).text
    clock.move_to(queries.today().closes_at)
    assert game.log()[1] in client.get(page).text
