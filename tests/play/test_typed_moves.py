"""Words in moves are members' text: limited, withheld, reported and erased."""

import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.actions import silence
from fairtable.lobby import actions as lobby
from fairtable.lobby.actions.blocking import block
from fairtable.moderation.actions.hiding import set_quotes_hidden
from fairtable.moderation.actions.reporting import report
from fairtable.moderation.evidence import Pointer
from fairtable.moderation.models import Exhibit
from fairtable.pages.own_data.actions import delete_account
from fairtable.play import actions as play
from fairtable.tables import history
from fairtable.tables.models import Move
from fairtable.tables.typed_words import MOST_TYPED
from games.tools.replay import replay
from tests.support.jobs import run_jobs
from tests.support.refusals import refused
from tests.support.results import signed_in

pytestmark = pytest.mark.usefixtures("_small_games")


@pytest.fixture
def game(new_game):
    return new_game(3, game="words")


def write(game, *words):
    for word in words:
        play.move(game.mover, game.id, game.snapshot.version, {"word": word})


def first_round(game, reader=None):
    return [each["text"] for each in game.view(reader)["game"]["shown"][0]]


def stored():
    return json.dumps(list(Move.objects.values_list("move", "lines")))


@pytest.mark.parametrize("offer", [play.move, play.leave_draft])
def test_words_are_limited_and_a_muted_member_types_none(game, offer):
    member = game.mover
    for code, word in (
        ("too_long", "x" * (MOST_TYPED + 1)),
        ("bad_text", "a\0"),
        ("bad_text", "\ud800"),
    ):
        with refused(code):
            offer(member, game.id, 0, {"word": word})
    silence(member, timezone.now() + timedelta(days=1))
    with refused("muted"):
        offer(member, game.id, 0, {"word": "fig"})
    offer(member, game.id, 0, {"word": ""})
    with refused("muted"):
        lobby.open_table(member, lobby.TableRequest("words", 2))


def test_a_blocker_does_not_read_the_blocked_and_is_still_judged_by_them(game):
    ann, ben, _cat = game.players
    write(game, "fig", "<b>quince</b>", "plum")
    block(ann, ben)
    assert game.view(ann)["game"]["shown"][0][1] == {"typed_by": 1, "text": "", "withheld": True}
    assert first_round(game, ben) == first_round(game) == ["fig", "<b>quince</b>", "plum"]
    write(game, "", "", "")
    pages = [signed_in(who).get(reverse("table_replay", args=[game.id])).text for who in (ann, ben)]
    assert ["quince" in page for page in pages] == [False, True]
    assert "<b>quince" not in pages[1]


def test_words_are_reported_with_a_copy_and_a_moderator_can_hide_them(game):
    ann, ben, _cat = game.players
    write(game, "fig", "nasty", "plum", "", "", "")
    (quote,) = report(ann, ben, "insult", pointer=Pointer(game.id, 2)).exhibits.get().quotes
    assert (quote["text"], quote["reported"]) == ("nasty", True)
    set_quotes_hidden([(quote["room"], quote["id"])], True)
    assert first_round(game) == ["fig", "", "plum"]
    assert "nasty" not in json.dumps(history.record(game.table))
    set_quotes_hidden([(quote["room"], quote["id"])], False)
    assert first_round(game) == ["fig", "nasty", "plum"]


def test_the_word_list_reads_what_was_typed(game):
    write(game, "fig", "asshole", "ass", "", "", "")
    run_jobs()
    exhibit = Exhibit.objects.get()
    assert (exhibit.report.case.member, exhibit.quotes[0]["text"]) == (game.players[1], "asshole")


def test_words_go_with_the_account_and_the_game_still_replays(game):
    ann, ben, _cat = game.players
    write(game, "quince", "quince", "plum", "medlar", "fig", "plum")
    result = game.view()["result"]
    delete_account(ann)
    assert "medlar" not in json.dumps([game.view(), history.record(game.table)])
    run_jobs()
    assert ("medlar" in stored(), "quince" in stored()) == (False, True)
    delete_account(ben)
    run_jobs()
    assert ("quince" in stored(), "plum" in stored()) == (False, True)
    assert replay(game.table.rules, history.record(game.table))["scores"] == result["scores"]


def test_words_of_someone_who_went_in_mid_game_are_erased_at_its_end(game):
    write(game, "quince", "fig", "plum")
    play.leave(game.players[0], game.id)
    delete_account(game.players[0])
    run_jobs()
    assert first_round(game) == ["", "fig", "plum"]
    write(game, "", "")
    run_jobs()
    assert "quince" not in stored()
