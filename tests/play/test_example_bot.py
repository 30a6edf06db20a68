import runpy
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from fairtable.play import actions as play
from fairtable.tables.models import Move, Seat
from games.tools.registry import GAMES
from tests.support.services import eventually
from tests.support.site import ROOT, token_of

# One with turns, and one with moves that are not owed. The bot knows no game's rules.
PLAYED_OUT = ("reversi", "werewolf")


@pytest.mark.very_slow
def test_the_bot_in_the_docs_plays_every_game(site, new_member, monkeypatch, capsys):
    bots = ThreadPoolExecutor(1)  # one that is left behind ends with the site
    for game in (key for key, rules in GAMES.items() if rules.about.has_computer_player):
        member = new_member()
        monkeypatch.setattr(sys, "argv", ["bot.py", site.url, token_of(member), game])
        bot = bots.submit(runpy.run_path, str(ROOT / "docs" / "bot.py"))
        if game not in PLAYED_OUT:
            stop_after_two_moves(member)
        bot.result(timeout=600)
        assert "'ranks'" in capsys.readouterr().out
        assert game not in PLAYED_OUT or member.seats.get().table.ending == "played_out"


def stop_after_two_moves(member):
    seat = eventually(Seat.objects.filter(member=member).exclude(number=None).first, 120)
    eventually(lambda: Move.objects.filter(table=seat.table, seat=seat.number).count() >= 2, 120)
    play.score_as_it_stands(seat.table_id)
