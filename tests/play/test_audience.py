from datetime import timedelta

import pytest
from django.utils import timezone

from fairtable.play import audience
from fairtable.play.models import Gallery


def test_the_spectators_of_a_process_that_died_are_forgotten(new_game, clock):
    game = new_game(2)
    for process, names in (("one", ["Ada"]), ("two", ["Ada", "Bo"])):
        Gallery.objects.create(
            table_id=game.id, process=process, names=names, visitors=1, renewed_at=timezone.now()
        )
    assert (game.view()["watchers"], game.view()["watcher_names"]) == (4, ["Ada", "Bo"])
    clock.advance(seconds=31, sweep=False)
    Gallery.objects.filter(process="one").update(renewed_at=timezone.now() - timedelta(seconds=5))
    assert game.view()["watchers"] == 2
    audience.forget_lapsed_galleries()
    assert Gallery.objects.get().process == "one"


@pytest.mark.slow
def test_a_socket_is_shown_who_comes_and_goes_and_a_change_that_sent_no_news(
    site, new_game, new_member
):
    game, spectator = new_game(2), new_member()
    player = site.table_socket(game.id, game.players[0])
    assert player.until()["watchers"] == 0
    tabs = [site.table_socket(game.id, who) for who in (spectator, spectator, None)]
    assert [tab.until()["watchers"] > 0 for tab in tabs] == [True] * 3
    assert player.until(watchers=2)["watcher_names"] == [spectator.name]
    assert game.view()["watchers"] == 2  # as another process sees it
    game.move()  # in the test's own process, as a command from a shell would
    assert tabs[-1].until(version=1)["game"] == game.view()["game"]
    for tab in tabs:
        tab.close()
    player.until(watchers=0)
