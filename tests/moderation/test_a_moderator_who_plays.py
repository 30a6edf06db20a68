"""The desk tells a moderator nothing that their own game keeps from them."""

from fairtable.moderation.models import Case
from fairtable.play import actions as play
from fairtable.talk.chat.actions import post_line
from tests.moderation.desk import case_about, read
from tests.support.jobs import run_jobs

WAIT = "once the game is over"


def test_a_reported_whisper_waits_for_the_end_of_the_game(new_game, new_member, judge):
    game = new_game([new_member(is_moderator=True) for _ in range(8)], game="werewolf")
    wolves = game.snapshot.position.wolves
    rude, offended = (game.players[seat] for seat in wolves[:2])
    villager = next(each for seat, each in enumerate(game.players) if seat not in wolves)
    line = post_line(rude, game.id, "The baker first", "wolves")
    page = case_about(rude, offended, text="My fellow wolf", line=line.pk).get_absolute_url()

    def shown_to(moderator):
        text = read(moderator, page)
        return [each for each in ("The baker first", "My fellow wolf", WAIT) if each in text]

    assert shown_to(villager) == [WAIT]
    assert shown_to(judge) == shown_to(offended) == ["The baker first", "My fellow wolf"]
    play.score_as_it_stands(game.id)
    assert shown_to(villager) == ["The baker first", "My fellow wolf"]


def test_a_spectators_advice_waits_too_but_the_tables_own_chat_does_not(
    new_game, new_member, judge, north, east, south
):
    game = new_game([judge, north, east])
    advice = post_line(south, game.id, "Buy Tower now")
    page = case_about(south, new_member("watcher"), line=advice.pk).get_absolute_url()
    assert "Buy Tower now" not in read(judge, page)

    taunt = post_line(north, game.id, "You play badly")
    page = case_about(north, east, line=taunt.pk).get_absolute_url()
    assert "You play badly" in read(judge, page)


def test_the_word_list_gives_no_wolf_away(new_game):
    game = new_game(8, game="werewolf")
    wolf = game.players[game.snapshot.position.wolves[0]]
    post_line(wolf, game.id, "You are an idiot", "wolves")
    run_jobs()
    assert not Case.objects.exists()
    play.score_as_it_stands(game.id)
    run_jobs()
    assert Case.objects.get().member == wolf
