import subprocess
import sys

import pytest

from fairtable.play import actions as play
from fairtable.tables.models import Move, Seat
from games.tools.registry import GAMES
from tests.support.services import eventually
from tests.support.site import ROOT, token_of

# One with turns, and one with moves that are not owed. The bot knows no game's rules.
PLAYED_OUT = ("reversi", "werewolf")


@pytest.mark.very_slow
def test_the_bot_in_the_docs_plays_every_game(site, new_member):
    for game in (key for key, rules in GAMES.items() if rules.about.has_computer_player):
        member = new_member()
        command = [sys.executable, ROOT / "docs" / "bot.py", site.url, token_of(member), game]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
            try:
                if game not in PLAYED_OUT:
                    stop_after_two_moves(member)
                assert "'ranks'" in bot.communicate(timeout=600)[0]
            finally:
                bot.kill()
        assert game not in PLAYED_OUT or member.seats.get().table.ending == "played_out"


def stop_after_two_moves(member):
    seat = eventually(Seat.objects.filter(member=member).exclude(number=None).first, 120)
    eventually(lambda: Move.objects.filter(table=seat.table, seat=seat.number).count() >= 2, 120)
    play.score_as_it_stands(seat.table_id)
