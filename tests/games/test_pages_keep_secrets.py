"""The rules keep their secrets in views. This shows that nothing around them gives one away."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.test import Client

from fairtable.matches.models import Table
from fairtable.play import loading
from games.registry import GAMES
from tests.games.disguises import DISGUISES
from tests.support.results import signed_in

ABOUT_A_TABLE = [
    "/tables/%s/",
    "/tables/%s/result/",
    "/tables/%s/record/",
    "/tables/%s/replay/",
    "/api/tables/%s?moves=1",
    "/api/tables/%s/log",
    "/api/tables/%s/record",
]
CSRF_TOKEN = re.compile(r"\b[A-Za-z0-9]{64}\b")


@pytest.mark.parametrize("key", [key for key, game in GAMES.items() if game.about.has_chance])
@pytest.mark.parametrize("seat", [None, 3])
def test_no_page_changes_with_what_its_reader_may_not_know(new_game, clock, key, seat):
    game = new_game(4, game=key)
    for _move in range(2):
        game.move()
    browser = Client() if seat is None else signed_in(game.players[seat])
    paths = ["/", game.players[0].get_absolute_url(), *(path % game.id for path in ABOUT_A_TABLE)]

    def read_all():
        pages = {path: browser.get(path).text for path in paths}
        assert not [path for path in paths if game.table.seed in pages[path]]
        return {path: CSRF_TOKEN.sub("", page) for path, page in pages.items()}

    before, snapshot = read_all(), game.snapshot
    disguised = DISGUISES[key](snapshot.position, seat, Random(0))
    assert disguised != snapshot.position
    loading._remembered[game.id] = replace(snapshot, position=disguised)
    Table.objects.update(seed="another seed")
    game.table.moves.update(move={"another": "move"})
    assert read_all() == before
