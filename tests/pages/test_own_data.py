from datetime import timedelta

import pytest
from django.apps import apps
from django.core import serializers
from django.utils import timezone

from accounts import actions as accounts
from accounts import joining
from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.pages.own_data.actions import delete_account
from fairtable.talk.bugs import actions as bugs
from fairtable.talk.chat.actions import post_line
from fairtable.talk.friends.actions import befriend
from tests.support.results import finished, record, signed_in

PASSWORD = "four unrelated words here"


@pytest.fixture
def leaver(new_member):
    return new_member("quiet_leaver", password=PASSWORD, email="leaver@example.org")


def live_a_little(member, other):
    finished(member, other)
    post_line(member, None, "my own words")
    post_line(other, None, "their words")
    befriend(member, other)
    lobby.invite(member, lobby.open_table(member, lobby.TableRequest("acquire", 3)).id, other)
    bugs.report(member, "A fault", "Details", "Lynx/2.9")


def test_the_download_holds_your_data_and_no_secret(leaver, new_member):
    live_a_little(leaver, new_member())
    accounts.create_token(leaver, "my bot")
    answer = signed_in(leaver).get("/settings/data/download/")
    data = answer.json()
    assert data["account"]["email"] == "leaver@example.org"
    assert [line["text"] for line in data["chat"]] == ["my own words"]
    assert [game["rank"] for game in data["games"]] == [1, None]
    assert data["people"]["friend_requests_sent"] == ["north"]
    assert data["bug_posts"][0]["title"] == "A fault"
    assert leaver.password not in answer.text
    assert leaver.tokens.get().digest not in answer.text


def test_the_download_tells_nothing_of_an_opponents_play(new_game):
    game = new_game(3)
    mover = game.mover
    waiting = next(player for player in game.players if player != mover)
    game.move()
    for member, moves in ((mover, 1), (waiting, 0)):
        answer = signed_in(member).get("/settings/data/download/")
        assert len(answer.json()["games"][0]["moves"]) == moves
        assert game.table.seed not in answer.text


def test_deleting_leaves_no_trace_of_the_name_and_opponents_histories_whole(leaver, new_member):
    north = new_member()
    live_a_little(leaver, north)
    before = record(north)
    signed_in(leaver).post("/settings/data/", {"password": PASSWORD})

    stored = "".join(
        serializers.serialize("json", model._default_manager.all()) for model in apps.get_models()
    )
    for trace in ("quiet_leaver", "leaver@example.org", "my own words", "Lynx"):
        assert trace not in stored
    assert record(north) == before
    leaver.refresh_from_db()
    assert leaver.name in signed_in(north).get(north.get_absolute_url()).text
    assert not leaver.seats.filter(occupied=True)


def test_a_wrong_password_deletes_nothing(leaver):
    page = signed_in(leaver).post("/settings/data/", {"password": "a guess"}).text
    assert "not your current password" in page
    leaver.refresh_from_db()
    assert leaver.deleted_at is None


def test_deleting_is_no_free_way_out_of_a_game(leaver, new_member, new_game):
    waiting = lobby.open_table(leaver, lobby.TableRequest("acquire", 3))
    new_game([leaver, new_member(), new_member()])
    with pytest.raises(Refused, match="Finish it or leave it"):
        delete_account(leaver)
    assert waiting.seats.filter(member=leaver).exists()


def test_deleting_is_no_way_out_of_a_ban(leaver):
    accounts.suspend(leaver, timezone.now() + timedelta(days=30))
    signed_in(leaver).post("/settings/data/", {"password": PASSWORD})
    leaver.refresh_from_db()
    assert leaver.deleted_at
    assert leaver.is_suspended
    with pytest.raises(Refused):
        joining.sign_up("Quiet_Leaver", PASSWORD)
