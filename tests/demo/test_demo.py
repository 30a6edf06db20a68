import os
import re
import socket
import sqlite3
from contextlib import suppress
from urllib.parse import urlsplit

import httpx
import pytest
from django.core.management import CommandError, call_command

from accounts.models import Member
from bench.services import FAIRTABLE, Service
from fairtable.demo import regulars
from fairtable.demo.cast import create_cast
from fairtable.demo.cleaning_up import delete_folder
from fairtable.demo.furnishing import begin_slow_games
from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.play.turn_based.own_games import games_of
from fairtable.tables.models import Move, Table, TableState
from fairtable.talk.friends.actions import befriend
from fairtable.talk.friends.queries import friend_ids
from games.tools.registry import GAMES
from reputation.models import Thumb
from tests.support.services import eventually


class Demo(Service):
    def is_ready(self):
        return "Ctrl+C" in self.output


@pytest.fixture
def real_service():
    """Stands where a real site's database, Redis and mail server would listen."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield listener


@pytest.mark.slow
def test_the_demo_runs_apart_from_the_real_site_and_leaves_nothing(real_service, tmp_path):
    address = "{}:{}".format(*real_service.getsockname())
    real_data, temporary = tmp_path / "real", tmp_path / "temporary"
    real_data.mkdir()
    temporary.mkdir()
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "fairtable.settings",
        "DATABASE_URL": f"postgresql://club@{address}/club",
        "REDIS_URL": f"redis://{address}/0",
        "FAIRTABLE_MAIL_URL": f"smtp://{address}",
        "FAIRTABLE_URL": f"https://{address}",
        "FAIRTABLE_DATA_DIR": str(real_data),
        "TMPDIR": str(temporary),
    }
    command = [*FAIRTABLE, "demo", "--port", "0", "--evenings", "0"]
    with Demo(tmp_path / "demo.log", command, env=environment) as demo:
        url = re.search(r"running at (\S+)", demo.output)[1]
        assert urlsplit(url).netloc != address
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as browser:
            sign_in(browser, "sample_moderator", re.search(r"password (\w+)", demo.output)[1])
            assert "joker_sample" in browser.get("/desk/").text
            assert "token_sample" in browser.get("/desk/appeals/").text
            assert 'name="email"' not in browser.get("/accounts/password/reset/").text
            # Some of these are turn-based, and wait for a person.
            listed = {*re.findall(r"/tables/(\w+)/", browser.get("/lobby/tables/").text)}

            def moves_made():
                return sum(browser.get(f"/api/tables/{each}").json()["version"] for each in listed)

            before = moves_made()
            eventually(lambda: moves_made() > before)
    assert "Traceback" not in demo.output, demo.output
    assert [*real_data.iterdir(), *temporary.iterdir()] == []
    with pytest.raises(BlockingIOError):
        real_service.accept()


def sign_in(browser, name, password):
    page = browser.get("/accounts/login/").text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    form = {"login": name, "password": password, "csrfmiddlewaretoken": token}
    assert browser.post("/accounts/login/", data=form).status_code == 302


def test_the_demo_refuses_any_settings_but_its_own(db):
    with pytest.raises(CommandError, match="away from real data"):
        call_command("demo")
    assert not Member.objects.exists()


def test_regulars_fill_a_newcomers_table_and_play_with_them(new_member, clock):
    cast, newcomer = create_cast("unused"), new_member()
    regulars.carry_on(cast.regulars)
    table = Table.objects.get(game="hearts", state=TableState.OPEN)
    lobby.join(newcomer, table.id)
    assert set(Table.objects.values_list("game", flat=True)) == set(GAMES)
    for _round in range(3):
        clock.advance(seconds=5)
        regulars.carry_on(cast.regulars)
    assert Move.objects.filter(table=table).exists()


@pytest.fixture
def _no_new_tables(monkeypatch):
    """Filling the lobby opens two tables of every game."""
    monkeypatch.setattr(regulars, "offered_games", dict)


@pytest.mark.usefixtures("_no_new_tables")
def test_a_regular_accepts_a_friend_and_a_rematch_and_agrees_to_abandon(new_member, new_game):
    cast, newcomer = create_cast("unused"), new_member()
    first = new_game([newcomer, cast["rook"]], game="reversi")
    play.concede(newcomer, first.id)
    befriend(newcomer, cast["rook"])
    again = lobby.rematch(newcomer, first.id)
    regulars.carry_on(cast.regulars)
    assert list(friend_ids(newcomer)) == [cast["rook"].pk]
    assert Thumb.objects.filter(giver=cast["rook"], receiver=newcomer).exists()
    play.propose_abandon(newcomer, again.id)
    regulars.carry_on(cast.regulars)
    again.refresh_from_db()
    assert again.state == TableState.ABANDONED


@pytest.mark.usefixtures("_no_new_tables")
def test_two_slow_games_wait_for_the_sample_member_and_one_for_a_holiday(db):
    cast = create_cast("unused")
    begin_slow_games(cast)
    regulars.carry_on(cast.regulars)
    games = games_of(cast.member)
    assert [(own.your_move, own.is_overdue) for own in games] == [
        (True, False),
        (True, False),
        (False, False),
    ]
    assert cast["counter"].holidays.get().days == 9


def test_a_thread_that_connects_as_the_demo_ends_leaves_no_file(tmp_path, monkeypatch):
    folder, remove_folder = tmp_path / "demo", os.rmdir
    folder.mkdir()

    def connect_first(*args, **kwargs):
        with suppress(sqlite3.OperationalError):
            sqlite3.connect(folder / "fairtable.sqlite3").close()
        remove_folder(*args, **kwargs)

    monkeypatch.setattr(os, "rmdir", connect_first)
    delete_folder(folder)
    assert [*tmp_path.iterdir()] == []
