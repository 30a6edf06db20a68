"""Evenings of games, really played, while this process's clock is set back to their dates."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta

import time_machine
from django.utils import timezone

from accounts.models import Member
from fairtable.demo import playing, shelf
from fairtable.demo.cast import Cast
from fairtable.demo.playing import chance
from fairtable.foundation.refused import Refused
from fairtable.play import actions as play
from fairtable.tables.models import Table
from fairtable.talk.chat import actions as chat
from games.options import Options
from games.tools.registry import GAMES

EVENINGS = 8
DAYS_APART = 2
OPENING_HOURS = (14, 17, 18, 18, 19, 19, 19, 20, 20, 21)
SECONDS_A_MOVE = (2, 14)
WALKS_OUT_AT_MOVE = 40


class Past:
    def __init__(self, traveller: time_machine.Traveller) -> None:
        self._traveller = traveller

    def wait(self, **span: float) -> None:
        self._traveller.shift(timedelta(**span))

    def play(self, table: Table, players: Sequence[Member], moves: int | None = None) -> None:
        """To the end of the game, or for so many moves."""
        playing.play_on(
            table,
            players,
            until=lambda snapshot: moves is not None and snapshot.version >= moves,
            think=lambda: self.wait(seconds=chance.uniform(*SECONDS_A_MOVE)),
        )


@contextmanager
def going_back(**span: float) -> Iterator[Past]:
    with time_machine.travel(timezone.now() - timedelta(**span), tick=False) as traveller:
        yield Past(traveller)


def play_evenings(cast: Cast, evenings: int) -> None:
    """Each game has its own small circle, so that they play enough to reach its leaderboard."""
    investors = [cast.member, *cast.regulars[:7]]
    duellists = [cast.member, *cast.regulars[::3]][:4]
    card_players = [cast.member, *cast.regulars[1:5]]
    for evening in range(evenings):
        days = (evenings - evening) * DAYS_APART
        hours = timezone.now().hour - chance.choice(OPENING_HOURS)
        with going_back(days=days, hours=hours) as past:
            _play_a_game(past, shelf.FAVOURITE.key, _in_turn(investors, evening, 6 - evening % 3))
            _play_a_game(past, shelf.FOR_TWO[0].key, _in_turn(duellists, evening, 2))
            if evening % 2:
                _play_a_game(past, shelf.FOR_TWO[-1].key, duellists[:2])
            else:
                _play_a_game(past, shelf.FOR_A_GROUP[0].key, _in_turn(card_players, evening, 4))
            for about in shelf.TRIED_ONCE[evening::evenings]:
                seats = 4 if 4 in about.players else about.usual_players
                _play_a_game(past, about.key, investors[:seats])


def play_a_spoilt_game(past: Past, leaver: Member, others: Sequence[Member]) -> Table:
    table = playing.begin(shelf.FAVOURITE.key, [*others, leaver])
    past.play(table, [*others, leaver], WALKS_OUT_AT_MOVE)
    chat.post_line(leaver, table.id, "These tiles are hopeless. I'm off.")
    play.leave(leaver, table.id)
    past.play(table, others)
    for player in others:
        playing.judge_opponents(player, table)
    return table


def _in_turn(circle: list[Member], evening: int, seats: int) -> list[Member]:
    return [circle[(evening * seats + seat) % len(circle)] for seat in range(seats)]


def _short(game: str) -> Options:
    """Games to a limit are played to the lowest, which halves their moves."""
    limits = [option for option in GAMES[game].about.options if option.key == "limit"]
    return {option.key: min(option.values, key=int) for option in limits}


def _play_a_game(past: Past, game: str, players: list[Member]) -> None:
    table = playing.begin(game, players, _short(game))
    with suppress(Refused):  # Werewolf begins with a silent night
        chat.post_line(players[0], table.id, "Good luck, everyone.")
    past.play(table, players)
    chat.post_line(players[-1], table.id, "Thanks for the game!")
    for player in players:
        playing.judge_opponents(player, table)
    past.wait(minutes=5)
