"""How sample members play, now or while this process's clock is set back."""

import typing
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from random import Random
from typing import Any

import time_machine
from django.utils import timezone

from accounts.models import Member
from fairtable.demo.cast import CARELESSNESS, FAVOURITE, FOR_A_GROUP, FOR_TWO, TRIED_ONCE, Cast
from fairtable.foundation import milliseconds
from fairtable.foundation.refused import Refused
from fairtable.lobby import actions as lobby
from fairtable.play import actions as play
from fairtable.play.moving.changes import change
from fairtable.play.state.draft import Draft
from fairtable.play.state.snapshot import Snapshot
from fairtable.tables.models import Table
from fairtable.talk.chat import actions as chat
from games.abilities import abilities_of
from games.contract import HasUnlistedMoves, Move
from games.optional import known_to
from games.options import Options
from games.tools.registry import GAMES
from reputation.actions import Answer, give_thumbs
from reputation.models import Verdict

chance = Random()

EVENINGS = 8
DAYS_APART = 2
OPENING_HOURS = (14, 17, 18, 18, 19, 19, 19, 20, 20, 21)
SECONDS_A_MOVE = (2, 14)
WALKS_OUT_AT_MOVE = 40


def gather(players: Sequence[Member], request: lobby.TableRequest) -> Table:
    host, *guests = players
    table = lobby.open_table(host, request, by_program=True)
    for guest in guests:
        lobby.join(guest, table.id, by_program=True)
    return table


def begin(game: str, players: Sequence[Member], options: Options | None = None) -> Table:
    table = gather(players, lobby.TableRequest(game, len(players), options=options))
    return lobby.start(players[0], table.id)


def move(member: Member, snapshot: Snapshot) -> Snapshot:
    return play.move(member, snapshot.terms.table_id, snapshot.version, _choose(member, snapshot))


def play_on(
    table: Table,
    players: Sequence[Member],
    until: Callable[[Snapshot], bool] = lambda _snapshot: False,
    think: Callable[[], None] = lambda: None,
) -> None:
    """To the end of the game, or until then. The moves share one commit, which is far quicker."""

    def edit(draft: Draft) -> None:
        while (snapshot := draft.snapshot).is_playing and not until(snapshot):
            think()
            draft.now, member = max(draft.now, milliseconds.now()), to_move(snapshot, players)[0]
            play.moving(member, snapshot.version, _choose(member, snapshot))(draft)

    change(table.id, edit, milliseconds.now())


def _choose(member: Member, snapshot: Snapshot) -> Move:
    rules, seat = snapshot.terms.rules, snapshot.player_seat(member.pk)
    if abilities_of(rules).has_unlisted_moves and not rules.about.has_computer_player:
        return typing.cast(HasUnlistedMoves[Any], rules).sample_move(
            snapshot.position, seat, chance
        )
    if chance.random() < CARELESSNESS.get(member.name, 0):
        return chance.choice(rules.legal_moves(snapshot.position, seat))
    return rules.computer_move(known_to(rules, snapshot.position, seat), seat, chance)


def to_move(snapshot: Snapshot, among: Sequence[Member]) -> list[Member]:
    awaited = {snapshot.terms.occupants[seat].member_id for seat in snapshot.people_to_move()}
    return [member for member in among if member.pk in awaited]


def judge_opponents(giver: Member, table: Table) -> None:
    """Red for whoever walked out, and green for the others."""
    answers = [
        Answer(seat.member, Verdict.DOWN if seat.departure else Verdict.UP, "leaving")
        for seat in table.seats.select_related("member")
        if seat.member and seat.is_members and seat.member != giver
    ]
    give_thumbs(giver, table, answers)


class Past:
    def __init__(self, traveller: time_machine.Traveller) -> None:
        self._traveller = traveller

    def wait(self, **span: float) -> None:
        self._traveller.shift(timedelta(**span))

    def play(self, table: Table, players: Sequence[Member], moves: int | None = None) -> None:
        """To the end of the game, or for so many moves."""
        play_on(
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
            _play_a_game(past, FAVOURITE.key, _in_turn(investors, evening, 6 - evening % 3))
            _play_a_game(past, FOR_TWO[0].key, _in_turn(duellists, evening, 2))
            if evening % 2:
                _play_a_game(past, FOR_TWO[-1].key, duellists[:2])
            else:
                _play_a_game(past, FOR_A_GROUP[0].key, _in_turn(card_players, evening, 4))
            for about in TRIED_ONCE[evening::evenings]:
                seats = 4 if 4 in about.players else about.usual_players
                _play_a_game(past, about.key, investors[:seats])


def play_a_spoilt_game(past: Past, leaver: Member, others: Sequence[Member]) -> Table:
    table = begin(FAVOURITE.key, [*others, leaver])
    past.play(table, [*others, leaver], WALKS_OUT_AT_MOVE)
    chat.post_line(leaver, table.id, "These tiles are hopeless. I'm off.")
    play.leave(leaver, table.id)
    past.play(table, others)
    for player in others:
        judge_opponents(player, table)
    return table


def _in_turn(circle: list[Member], evening: int, seats: int) -> list[Member]:
    return [circle[(evening * seats + seat) % len(circle)] for seat in range(seats)]


def _short(game: str) -> Options:
    """Games to a limit are played to the lowest, which halves their moves."""
    limits = [option for option in GAMES[game].about.options if option.key == "limit"]
    return {option.key: min(option.values, key=int) for option in limits}


def _play_a_game(past: Past, game: str, players: list[Member]) -> None:
    table = begin(game, players, _short(game))
    with suppress(Refused):  # Werewolf begins with a silent night
        chat.post_line(players[0], table.id, "Good luck, everyone.")
    past.play(table, players)
    chat.post_line(players[-1], table.id, "Thanks for the game!")
    for player in players:
        judge_opponents(player, table)
    past.wait(minutes=5)
