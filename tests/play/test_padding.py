import gzip

import pytest
from django.urls import reverse

from fairtable.play import actions as play
from fairtable.play.padding import BLOCK_BYTES
from fairtable.talk.chat.actions import post_line


@pytest.mark.parametrize("encoding", ["gzip", ""])
def test_a_wolf_and_a_villager_get_answers_of_one_length(client, new_game, encoding):
    game = new_game(8, game="werewolf")
    wolves = game.snapshot.position.wolves
    wolf = game.players[wolves[0]]
    villager = next(each for seat, each in enumerate(game.players) if seat not in wolves)
    post_line(wolf, game.id, "The baker first", "wolves")

    def answer(member, path):
        client.force_login(member)
        sent = client.get(path, headers={"Accept-Encoding": encoding}).content
        return len(sent), (gzip.decompress(sent) if encoding else sent).decode()

    view, lines = f"/api/tables/{game.id}", reverse("chat_lines", args=[game.id])
    for path, secret in ((view, '"wolves"'), (lines, "The baker first")):
        (length, text), (other_length, other_text) = answer(wolf, path), answer(villager, path)
        assert length == other_length == BLOCK_BYTES
        assert secret in text
        assert secret not in other_text
    assert answer(wolf, f"/tables/{game.id}/")[0] % BLOCK_BYTES == 0

    play.score_as_it_stands(game.id)
    assert answer(wolf, lines)[0] < BLOCK_BYTES
