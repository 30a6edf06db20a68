import csv
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fairtable.club import figures
from fairtable.lobby.actions.blocking import block
from fairtable.pages.history import record_against
from fairtable.pages.own_data.actions import delete_account
from fairtable.pages.own_data.export import everything_about
from fairtable.play_log import actions
from fairtable.play_log.models import Play, Title
from fairtable.play_log.spellings import key_of
from tests.support.results import signed_in
from tests.support.tournaments import Contest, news


@pytest.fixture
def ann(new_member):
    return new_member("Ann")


@pytest.fixture
def bob(new_member):
    return new_member("Bob")


def body(*players, **more):
    players = players or ({"name": "Ann", "score": 9}, {"name": "Bob", "score": 7.5})
    return {"game": "Azul", "date": str(timezone.localdate()), "players": players} | more


def log(member, *players, **more):
    return signed_in(member).post("/api/plays", body(*players, **more), "application/json")


def ranks(viewer, player="Ann"):
    newest = signed_in(viewer).get("/api/plays", {"player": player}).json()[0]
    return {each.get("name") or each["guest"]: each["rank"] for each in newest["players"]}


def guests(field, *values):
    return [{"guest": name, field: value} for name, value in zip("XYZ", values, strict=False)]


def test_a_play_reaches_its_players_their_records_and_the_clubs_figures(ann, bob, new_game):
    new_game([ann, bob], game="reversi").play_to_the_end()
    before = record_against(ann, bob)
    log(
        ann,
        {"name": "ann", "score": 9},
        {"name": "Bob", "score": 7.5},
        {"guest": "Uncle", "score": 9},
    )
    assert ranks(bob, "Bob") == {"Ann": 1, "Uncle": 1, "Bob": 3}
    assert news(bob)[-1] == "Ann has logged a play of Azul with you."
    assert record_against(ann, bob)["ahead"] == before["ahead"] + 1
    assert (figures.weeks()[-1].games, figures.weeks()[-1].players) == (2, 2)
    assert "Uncle" in signed_in(ann).get("/players/Bob/").text
    for path in ("/players/Bob/", "/plays/", "/api/plays"):
        assert "Azul" in (page := Client().get(path).text)
        assert "Uncle" not in page


@pytest.mark.parametrize(
    ("own", "others", "more", "expected"),
    [
        ({"score": 3}, guests("score", 2.5, -4), {"lowest_wins": True}, [3, 2, 1]),
        ({"rank": 2}, guests("rank", 2, 7), {}, [1, 1, 3]),
        ({}, [{"guest": "X"}], {"cooperative": "won"}, [1, 1]),
        ({}, [{"guest": "X"}], {"cooperative": "lost"}, [2, 2]),
        (
            {"team": "red"},
            [{"guest": "X", "team": "Red", "score": 5}, {"guest": "Y", "score": 4}],
            {},
            [1, 1, 2],
        ),
    ],
)
def test_every_kind_of_result_fits(ann, own, others, more, expected):
    log(ann, {"name": "Ann"} | own, *others, **more)
    assert ranks(ann) == dict(zip(["Ann", "X", "Y"], expected, strict=False))


@pytest.mark.parametrize(
    ("players", "more", "code"),
    [
        ([{"name": "Ann", "score": 1}, {"guest": "X"}], {}, "bad_result"),
        ([{"name": "Ann", "score": 1}, {"guest": "X", "rank": 1}], {}, "bad_result"),
        ([{"name": "Ann", "score": 1}] * 2, {}, "bad_players"),
        ([{"name": "Nobody", "score": 1}], {}, "no_member"),
        ([{"name": "Ann", "guest": "X", "score": 1}], {}, "invalid"),
        (guests("score", float("nan")), {}, "bad_score"),
        ([{"guest": "\x00", "score": 1}], {}, "bad_players"),
        (guests("score", 1), {"date": "2999-01-01"}, "bad_date"),
        (guests("score", 1), {"game": " "}, "bad_game"),
    ],
)
def test_what_is_no_result_is_refused_and_leaves_nothing(ann, players, more, code):
    assert log(ann, *players, **more).json()["code"] == code
    assert not Title.objects.exists()


def test_which_spellings_are_one_game():
    for one, other in [
        ("Carcassonne", "carcasonne"),
        ("The Crew!", "crew"),
        ("Orléans", "ORLEANS"),
    ]:
        assert key_of(one) == key_of(other)
    different = ["Root", "Rot", "Civ II", "Civ III", "1830", "1833", "囲碁", "将棋", "?", "!"]
    assert len(set(map(key_of, different))) == len(different)


def test_a_moderator_joins_two_games_which_then_answer_to_both_names(ann, bob, new_member):
    log(ann, game="Catan")
    log(ann, game="Settlers")
    actions.rename(new_member(is_moderator=True), Title.objects.get(name="Settlers"), "Catan")
    log(ann, game="settlers")
    assert [(each.name, each.plays.count()) for each in Title.objects.all()] == [("Catan", 3)]


def test_its_players_correct_a_play_or_take_their_names_off_for_good(ann, bob, new_member):
    path = f"/api/plays/{log(ann).json()['id']}"
    turned = body(lowest_wins=True)
    assert signed_in(new_member()).put(path, turned, "application/json").status_code == 403
    assert signed_in(bob).delete(path).status_code == 403
    signed_in(bob).put(path, turned, "application/json")
    assert (ranks(ann), news(ann)) == ({"Bob": 1, "Ann": 2}, ["Bob has corrected a play of Azul."])
    signed_in(bob).post(f"{path}/leave")
    assert ranks(ann) == {"?": 1, "Ann": 2}
    assert signed_in(ann).put(path, turned, "application/json").json()["code"] == "bad_players"
    signed_in(ann).delete(path)
    assert (Play.objects.count(), news(bob)) == (0, [])


def test_a_form_that_was_opened_before_a_correction_undoes_nothing(ann, bob):
    typed = {
        "game": "Azul",
        "date": "2020-02-02",
        "ending": "highest",
        "0-name": "Ann",
        "0-score": "1",
    }
    typed |= {"7-name": "bob", "7-score": "2.5", "edition": 1}
    edit = signed_in(ann).post("/plays/new/", typed).url + "edit/"
    assert signed_in(bob).post(edit, typed | {"0-score": "3"}).status_code == 302
    assert "just changed" in signed_in(ann).post(edit, typed).text
    assert ranks(ann) == {"Ann": 1, "Bob": 2}


def test_nobody_puts_a_play_on_the_profile_of_someone_who_blocked_them(ann, bob):
    block(bob, ann)
    assert log(ann).status_code == 200
    assert (bob.logged_places.count(), news(bob)) == (0, [])


def test_the_spreadsheet_and_a_members_own_data(ann, bob):
    log(ann, game="=Azul")
    rows = list(csv.DictReader(signed_in(ann).get("/plays/plays.csv?player=Bob").text.splitlines()))
    assert [(row["game"], row["name"], row["score"], row["won"]) for row in rows] == [
        ("'=Azul", "Ann", "9", "1"),
        ("'=Azul", "Bob", "7.5", "0"),
    ]
    assert everything_about(bob)["play_log"]["played"][0]["score"] == 7.5
    delete_account(bob)
    assert len(ranks(ann)) == 2
    assert "Bob" not in signed_in(ann).get("/plays/").text


def test_the_logs_pages_take_no_more_queries_for_more_plays(ann, bob):
    def count():
        with CaptureQueriesContext(connection) as queries:
            for path in ("/plays/", Title.objects.first().get_absolute_url(), "/api/plays"):
                assert Client().get(path).status_code == 200
        return len(queries)

    log(ann)
    few = count()
    for game in ("Azul", "Go", "Skat"):
        log(bob, game=game)
    assert count() == few


def test_a_tournaments_real_table_is_a_play_that_follows_its_corrections(ann, bob, new_member):
    night = Contest(new_member(is_moderator=True), [ann, bob], table_size=2).start()
    [table] = night.tables
    first, second = (player.name for player in table.players)
    night.type_result(table, scores=[3, 5])
    assert ranks(ann) == {second: 1, first: 2}
    night.type_result(table, [1, 2], reason="Misread")
    assert ranks(ann) == {first: 1, second: 2}
    assert (
        signed_in(night.organiser).delete(f"/api/plays/{Play.objects.get().pk}").status_code == 403
    )

    Play.objects.all().delete()  # as an earlier release left it
    import_module("fairtable.tournaments.migrations.0005_earlier_plays").log_them(apps, None)
    assert ranks(ann) == {first: 1, second: 2}
    night.type_result(table, [1, 0], reason="They never came")
    assert not Play.objects.exists()
